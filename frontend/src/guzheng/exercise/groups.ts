/** The engine's catalogue. */
export const GROUPS = {
  stroke: ["tuo", "pi", "mo", "gou", "da", "lian"],
  figure: ["dacuo", "xiaocuo", "mo_tuo", "gou_tuo", "four_points", "arpeggio"],
  pitch: ["pitch", "leaps", "pressing", "intonation", "cleanness", "completeness"],
  rhythm: ["rhythm", "evenness", "fluency"],
  technique: ["slide_up", "slide_down", "slide_return", "vibrato", "tremolo", "glissando"],
  hand: ["right_hand_shape", "left_hand_shape", "finger_use", "posture"],
} as const;
