import { lazy } from "react";
import type { Traits } from "../assignments/kinds";
import { OwnVoice, SungAs } from "./OwnVoice";

export const choir: Traits = {
  dealsParts: true,
  Options: lazy(async () => ({ default: (await import("./VoiceFields")).VoiceFields })),
  Learn: OwnVoice,
  Studio: lazy(async () => ({ default: (await import("./ChoirStudio")).ChoirStudio })),
  Findings: SungAs,
  Results: lazy(async () => ({ default: (await import("./Results")).Results })),
};
