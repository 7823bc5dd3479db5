/** Long enough for the last note and the room to die away. */
const TAIL_MS = 2000;

/** Safari's. Unless it is set to "playback", an iPhone's silent switch mutes Web Audio. */
const session = (navigator as { audioSession?: { type: string } }).audioSession;

export interface Output {
  context: AudioContext;
  /** Gives the audio device back, after `disconnect`, once everything has died away. */
  close(disconnect: () => void): void;
}

/** Call it while a tap is being handled: iOS starts no sound otherwise. A borrowed context is left open. */
export function openOutput(borrowed?: AudioContext): Output {
  if (session && !borrowed) session.type = "playback";
  const context = borrowed ?? new AudioContext();
  void context.resume();
  return {
    context,
    close(disconnect) {
      if (session && !borrowed) session.type = "auto"; // Or the microphone could not be opened.
      setTimeout(() => {
        disconnect();
        if (!borrowed) void context.close();
      }, TAIL_MS);
    },
  };
}
