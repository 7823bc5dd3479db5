const A4 = { pitch: 69, hz: 440 };

export function pitchOf(hz: number): number {
  return A4.pitch + 12 * Math.log2(hz / A4.hz);
}

export function hzOf(pitch: number): number {
  return A4.hz * 2 ** ((pitch - A4.pitch) / 12);
}

const NOTE_NAMES = ["C", "C♯", "D", "E♭", "E", "F", "F♯", "G", "A♭", "A", "B♭", "B"];

/** Middle C is "C4". */
export const pitchName = (pitch: number) =>
  `${NOTE_NAMES[pitch % 12]}${Math.floor(pitch / 12) - 1}`;
