export default {
  player: "Recording",
  play: "Play",
  pause: "Pause",
  position: "Position",
  speed: "Speed",
  fullScreen: "Full screen",
  failed: "This recording could not be loaded.",
  convertingSound: "Getting the recording ready…",
  convertingVideo: "The video is being converted. You can listen meanwhile.",
  cancelled: "The conversion was cancelled.",
  removed:
    "This recording was removed on {{moment}}, since the school keeps none so old. Its results stay.",
  convertAgain: "Convert again",
  open: "Open in a new tab",
} as const;
