export default {
  kind: "Notation",
  jianpu: "Jianpu",
  staff: "Staff",
  music: "Sheet music.",
  opening: "1={{key}}, in {{metre}} time",
  selectHelp:
    "Arrow keys move. Space picks the first bar, then the last. Escape clears the selection.",
  noteHelp: "Arrow keys move between notes, and Enter chooses one.",
  bar: "Bar {{position}}.",
  selected: "Bars {{first}} to {{last}} are selected.",
  bars: "Bars {{first}}–{{last}}",
  portion: "Bars shown",
  cannotDraw: "This piece could not be drawn in staff notation. Choose Jianpu to read it.",
} as const;
