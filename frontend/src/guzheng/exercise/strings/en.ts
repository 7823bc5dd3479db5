export default {
  tuning: "Tuning",
  ownTuning: "As the piece is written",
  tuningAdvice: "How the strings are tuned. It transposes nothing.",
  tune: "Tune to {{key}}",
  film: "Sound cannot show the finger. Film both hands and upload the video for your teacher.",
  heard: "Techniques heard: {{techniques}}",
  weak: "To work on: under 60%",
  noneWeak: "No indicator is under 60%.",
  all: "All indicators",
  drill: "Drill",
  drillFor: "Drill: {{name}}",
  notTheFinger:
    "A stroke's percentage counts how many of the notes that call for it were right. Sound cannot show which finger plucked: the teacher judges that from video.",
  groups: {
    stroke: "Strokes",
    figure: "Figures",
    pitch: "Pitch",
    rhythm: "Time",
    technique: "Techniques",
    hand: "Hands",
  },
} as const;
