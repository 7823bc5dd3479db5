/** Text that the server does not have yet. It outlives a reload, a closed tab and a login. */

export interface Draft {
  text: string;
  /** The number of the version that it is an edit of. */
  basedOn?: number;
  typedAt: string;
}

/** Class computers are shared, so a draft is filed by user as well as by what it is of. */
export const draftKey = (userId: number, subject: string) => `mused-draft/${userId}/${subject}`;

export function readDraft(key: string): Draft | null {
  return JSON.parse(localStorage.getItem(key) ?? "null");
}

/** False if the browser has no room for it. Unlike IndexedDB, this has finished before a tab can close. */
export function keepDraft(key: string, text: string, basedOn?: number): boolean {
  const draft: Draft = { text, basedOn, typedAt: new Date().toISOString() };
  try {
    localStorage.setItem(key, JSON.stringify(draft));
    return true;
  } catch {
    return false;
  }
}

export function dropDraft(key: string): void {
  localStorage.removeItem(key);
}
