export default {
  chooseOrDrop: "Choose files, or drop them here",
  tooLarge: "{{name}} is larger than the limit of {{limit}}.",
  sending: "Sending…",
  unsent: "A recording has not been sent",
  kept: "From {{moment}}. It stays in this browser until it is sent.",
  sendAgain: "Send again",
  save: "Download",
  discard: {
    title: "Delete this recording?",
    warning: "It has not been sent, so it cannot be brought back.",
  },
} as const;
