export default {
  play: "Play",
  playFromHere: "Play from here",
  stop: "Stop",
} as const;
