export type Answer<Result> = { text: string } & ({ result: Result } | { error: Error });

/**
 * Asks about a changing text with one request at a time, always for the latest text.
 * An answer about text that has changed since is dropped.
 */
export function createPreviewer<Result>(
  ask: (text: string) => Promise<Result>,
  onAnswer: (answer: Answer<Result>) => void,
) {
  let latest: string | undefined;
  let isAsking = false;

  async function send(text: string) {
    isAsking = true;
    const answer = await ask(text).then(
      (result) => ({ text, result }),
      (error: Error) => ({ text, error }),
    );
    isAsking = false;
    if (latest === text) onAnswer(answer);
    else if (latest !== undefined) void send(latest);
  }

  return {
    preview(text: string) {
      latest = text;
      if (!isAsking) void send(text);
    },
    stop() {
      latest = undefined;
    },
  };
}
