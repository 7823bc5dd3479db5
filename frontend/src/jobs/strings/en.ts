export default {
  queued: "Waiting for its turn…",
  running: "Working…",
  cancelled: "Cancelled.",
  progress: "Progress",
} as const;
