import type { Job } from "../api/types";

export function hasEnded(job: Job): boolean {
  return job.state !== "queued" && job.state !== "running";
}
