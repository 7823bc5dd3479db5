import { useQuery } from "@tanstack/react-query";
import { useEffect, useEffectEvent, useState } from "react";
import { workQuery, type Queued } from "./work";

type Copies = Record<string, string | undefined>;

/**
 * Fetches the next work, and its sound into memory, since browsers are told to keep no recording.
 * Returns the addresses of such copies by the address of the sound.
 */
export function usePreloading(next: Queued | undefined, playing: string | null | undefined) {
  const work = useQuery({ ...workQuery(next?.id ?? ""), enabled: !!next }).data;
  const recording = work?.takes[0]?.recording;
  const url = recording?.video_url ? null : recording?.url;
  const [copies, setCopies] = useState<Copies>({});

  const release = useEffectEvent((spared?: string | null) => {
    const kept: Copies = {};
    for (const [address, copy] of Object.entries(copies)) {
      if (address === spared) kept[address] = copy;
      else if (copy) URL.revokeObjectURL(copy);
    }
    return kept;
  });
  const add = useEffectEvent((address: string, sound: Blob) => {
    // Changing the source of the take that is playing would start it again.
    if (address !== playing)
      setCopies({ ...release(playing), [address]: URL.createObjectURL(sound) });
  });

  useEffect(() => () => void release(), []);
  useEffect(() => {
    if (!url) return;
    const stopper = new AbortController();
    fetch(url, { signal: stopper.signal })
      .then(async (response) => response.ok && add(url, await response.blob()))
      .catch(() => undefined); // The player then fetches it, and reports any trouble.
    return () => stopper.abort();
  }, [url]);
  return copies;
}
