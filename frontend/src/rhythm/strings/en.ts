export default {
  begin: "Perform the rhythm",
  task: "Task",
  tasks: {
    read: {
      name: "Read it",
      advice: "Perform the rhythm after the count-in. Pitch is not judged.",
    },
    echo: {
      name: "Echo it by ear",
      advice: "Listen as often as you need, then give the rhythm back after the count-in.",
    },
  },
  by: "Performed by",
  ways: { any: "Any way", tap: "Tapping", sound: "Clap or chant" },
  click: "The click goes on after the count-in",
  withClick: "With a click",
  countInOnly: "Count-in only",
  listen: "Listen",
  stop: "Stop",
  go: "Go",
  soundAdvice: "Clap, knock or chant “ta” after the count-in. Headphones are not needed.",
  pad: {
    start: "Start",
    countIn: "After the count-in, tap here",
    tap: "Tap",
    keys: "Here, or on the space bar",
  },
  delay: {
    measure: "Measure delay",
    known: "Delay {{ms}} ms",
    title: "This device’s delay",
    how: {
      tap: "Listen to four clicks, then tap exactly with the next eight.",
      sound: "Listen to four clicks, then clap exactly with the next eight.",
    },
    result:
      "The delay is {{ms}} ms, and is allowed for from now on. Measure it again if you change headphones.",
    few: "Too few were picked up. Try again, with one on every click.",
    uneven: "That was too uneven to measure. Try again, with one on every click.",
    again: "Measure again",
    done: "Done",
    unmeasured:
      "The device’s delay had not been measured, so being ahead of or behind the beat was not judged.",
  },
  pattern: {
    label: "Or a generated rhythm",
    level: "Level",
    levels: {
      "1": "Quarters and halves",
      "2": "Eighths",
      "3": "Rests",
      "4": "Sixteenths",
      "5": "Dots",
      "6": "Syncopation",
      "7": "Triplets",
      "8": "Six-eight time",
    },
    length: "Length",
    bars: "{{bars}} bars",
    use: "Use this rhythm",
    another: "Another",
  },
} as const;
