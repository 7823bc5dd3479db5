import type { Job } from "../api/types";

export function hasEnded(job: Job): boolean {
  return job.state !== "queued" && job.state !== "running";
}

const POLL_MS = 1000;

/** A query's `refetchInterval`, for as long as any of these jobs has not ended. */
export function pollWhileWorking(jobs: (Job | null | undefined)[]): number | false {
  return jobs.some((job) => job && !hasEnded(job)) && POLL_MS;
}
