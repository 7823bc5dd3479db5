export default {
  check: "Check microphone",
  endCheck: "End the check",
  asking: "Waiting for the microphone…",
  livePitch: "Your pitch as you sing",
  againstWritten: "Your pitch against the written notes",
  level: "Microphone level",
  levels: {
    quiet: "Very quiet. Come closer.",
    good: "The level is good.",
    loud: "Too loud. Move back a little.",
  },
  obstacles: {
    refused: {
      title: "The microphone is blocked",
      advice:
        "Press the icon beside the address bar, allow the microphone for this site, and try again. If that does not help, let the browser use the microphone in your device's settings. You can also upload a recording.",
    },
    missing: {
      title: "No microphone was found",
      advice: "Connect a microphone or a headset and try again, or upload a recording.",
    },
    busy: {
      title: "The microphone did not start",
      advice:
        "End any call, close other apps that record, and try again. You can also upload a recording.",
    },
    insecure: {
      title: "This address cannot use the microphone",
      advice:
        "Browsers allow recording only at an address that starts with https://. Ask your teacher for that address, or upload a recording.",
    },
    wechat: {
      title: "WeChat cannot record here",
      advice: "Press ··· at the top right and choose “Open in Browser”, or upload a recording.",
    },
    unsupported: {
      title: "This browser cannot record",
      advice: "Open this page in a recent Chrome, Edge, Firefox or Safari, or upload a recording.",
    },
  },
} as const;
