const A4 = { pitch: 69, hz: 440 };

export function pitchOf(hz: number): number {
  return A4.pitch + 12 * Math.log2(hz / A4.hz);
}

export function hzOf(pitch: number): number {
  return A4.hz * 2 ** ((pitch - A4.pitch) / 12);
}
