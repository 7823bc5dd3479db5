export default {
  text: "Jianpu text",
  notation: "Notation",
  palette: "Signs",
  toPiece: "Back to the piece",
  toLibrary: "Back to the library",
  version: "Version {{number}}",
  saved: "Saved",
  changed: "Unsaved changes",
  unsaved: "Private until you share it",
  undo: "Undo",
  redo: "Redo",
  problems: "Errors and warnings",
  noProblems: "No errors or warnings.",
  lastGood: "The notation is from before this.",
  nothingYet: "The notation appears here once the text can be read.",
  astray:
    "First click a note, or put the caret in a line of music. A slur needs two notes, and a triplet three.",
  originalStays:
    "Saving makes a new version. The original stays as version 1, just as it was imported or written.",
  restored: "Your unsaved draft of {{moment}} is back.",
  discard: "Discard the draft",
  unkept:
    "This browser has no room for a draft. If you leave without saving, your changes will be lost.",
  split: {
    offer: "Two sung lines share a part.",
    do: "Take {{name}} apart",
    part: "part {{number}}",
  },
  notSaved: {
    title: "Not saved",
    bothStay: "Their version stays either way, but yours will not include their changes.",
    seeTheirs: "See theirs in a new tab",
    asNext: "Save mine as version {{number}}",
    asNew: "Save mine as a new private piece",
    keepEditing: "Keep editing",
  },
  templates: {
    title: "Start from",
    melody: {
      name: "Melody",
      text: `B: Untitled
D: C
P: 4/4
J: 96

Q: 1 2 3 5 | 6/ 5/ 3 2 - | 3 5 2. 3/ | 1 - - - ||
C: Morn-ing light is on the hill-side, come and sing a-long.
`,
    },
    choir: {
      name: "Choir",
      text: `B: Untitled
D: F
P: 4/4
J: 80

Q1"Soprano": 3 4 5 - | 4 2 1 - ||
C: Sing with me, all as one.
Q2"Alto": 1 1 1 - | 1 7, 1 - ||
Q3"Tenor": 5, 6, 5, - | 6, 5, 3, - ||
Q4"Bass": 1, 4, 3, - | 4, 5, 1, - ||
`,
    },
    guzheng: {
      name: "Guzheng",
      text: `B: Untitled
D: D
P: 4/4
J: 72

Q1R"Guzheng"&guzheng: 5&tuo 5,&gou 3/&tuo 2/&mo 1&tuo | 2&yaozhi - 3&shy 5&rouxian |
Q1L: 1, 5, 1, 5, | 2, 6, 5,, - |

Q1R: 6/&tuo 5/&mo 3/&tuo 2/&mo 6,&gou 2&tuo | [1, 1]&dacuo - - - ||
Q1L: 6,, 3, 2, 5,, | 1,, - - - ||
`,
    },
  },
  help: {
    title: "How to type jianpu",
    lead: "The format is that of 番茄简谱. Full-width digits and punctuation work too. Ctrl+S saves, and Ctrl+Z undoes.",
    heading: "The title; a composer or lyricist",
    settings: "Key (D, Bb), metre (3/4), tempo (72)",
    lines: "A line of music; its words, a line for each verse",
    notes: "Quarter notes; 0 is a rest",
    octaves: "An octave up; down",
    lengths: "Eighth, sixteenth, dotted, half",
    accidentals: "Sharp, flat, natural",
    slurs: "A slur; a tie",
    triplets: "A triplet",
    chords: "A chord; a grace note, touching its note",
    marks: "A mark follows its note; 5托 works too",
    barlines: "Barline, final barline, repeats",
    endings: "A first ending",
    changes: "A new key; a new metre",
    parts: "Parts; a second voice in part 1",
    hands: "Right and left hands",
    words: "In words: skip a note; two on one note",
  },
  groups: {
    length: "Length",
    pitch: "Pitch",
    notes: "Notes",
    barlines: "Barlines",
    roadMap: "Road map",
    ornaments: "Ornaments",
    dynamics: "Dynamics",
    strokes: "Guzheng strokes",
    techniques: "Techniques",
    fingers: "Fingers",
  },
  signs: {
    whole: "Whole",
    dottedHalf: "Dotted half",
    half: "Half",
    quarter: "Quarter",
    eighth: "Eighth",
    sixteenth: "16th",
    dot: "Dot",
    triplet: "Triplet",
    octaveUp: "Octave up",
    octaveDown: "Octave down",
    sharp: "Sharp",
    flat: "Flat",
    natural: "Natural",
    slur: "Slur",
    tie: "Tie",
    grace: "Grace note",
    do: "do",
    re: "re",
    mi: "mi",
    fa: "fa",
    sol: "sol",
    la: "la",
    si: "ti",
    rest: "Rest",
    barline: "Barline",
    double: "Double",
    final: "Final",
    repeatStart: "Repeat from",
    repeatEnd: "Repeat",
    firstEnding: "1st ending",
    secondEnding: "2nd ending",
    endingEnd: "Close ending",
    segno: "Segno",
    dalSegno: "Dal segno",
    daCapo: "Da capo",
    fine: "End",
    toCoda: "To coda",
    coda: "Coda",
    rit: "Slower",
    aTempo: "A tempo",
    fermata: "Fermata",
    trill: "Trill",
    inverted_mordent: "Upper mordent",
    mordent: "Lower mordent",
    staccato: "Staccato",
    accent: "Accent",
    tenuto: "Tenuto",
    breath: "Breath",
    ppp: "Softest",
    pp: "Very soft",
    p: "Soft",
    mp: "Fairly soft",
    mf: "Fairly loud",
    f: "Loud",
    ff: "Very loud",
    fff: "Loudest",
    sf: "Sforzando",
    crescendo: "Crescendo",
    diminuendo: "Diminuendo",
    hairpin_end: "End hairpin",
    tuo: "Tuo 托",
    pi: "Pi 劈",
    mo: "Mo 抹",
    tiao: "Tiao 挑",
    gou: "Gou 勾",
    ti: "Ti 剔",
    da: "Da 打",
    zhai: "Zhai 摘",
    dacuo: "Dacuo 大撮",
    xiaocuo: "Xiaocuo 小撮",
    lian: "Lian 连",
    tremolo: "Tremolo",
    huazhi: "Huazhi 花指",
    lunzhi: "Lunzhi 轮指",
    saoxian: "Sweep",
    arpeggio: "Arpeggio",
    glissando_up: "Gliss. up",
    glissando_down: "Gliss. down",
    press: "Press",
    slide_up: "Slide up",
    slide_down: "Slide down",
    slide_return: "Slide back",
    vibrato: "Vibrato",
    dab: "Dab",
    harmonic: "Harmonic",
    finger1: "Thumb",
    finger2: "Index",
    finger3: "Middle",
    finger4: "Ring",
    finger5: "Little",
  },
} as const;
