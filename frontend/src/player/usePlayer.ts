import { useEffect, useState, useSyncExternalStore } from "react";
import { Player, type PlayerState } from "./Player";
import type { Settings } from "./settings";
import type { Playback } from "./timeline";

/** A player that lasts as long as the component, and takes up each new `playback`. */
export function usePlayer(playback?: Playback, initial?: Partial<Settings>): Player {
  const [player] = useState(() => new Player(initial));
  useEffect(() => playback && player.load(playback), [player, playback]);
  useEffect(() => () => player.pause(), [player]);
  return player;
}

/** The state changes many times a second, so choose the least that you need: a plain value, or one of its fields. */
export function usePlayerState<Value>(
  player: Player,
  choose: (state: PlayerState) => Value,
): Value {
  return useSyncExternalStore(player.subscribe, () => choose(player.state));
}
