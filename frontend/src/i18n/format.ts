/** 75.9 is "1:15", and 3675 is "1:01:15". */
export function formatClock(seconds: number): string {
  const whole = Math.floor(seconds);
  const two = (count: number) => String(count % 60).padStart(2, "0");
  const minutes = Math.floor(whole / 60);
  return `${minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${two(minutes)}`}:${two(whole)}`;
}

/** In the server's binary units, and rounded down so that a limit never reads larger than it is. */
export function formatBytes(bytes: number): string {
  const [size, unit] = bytes >= 2 ** 30 ? [2 ** 30, "GB"] : [2 ** 20, "MB"];
  return `${Math.floor((10 * bytes) / size) / 10}\u00a0${unit}`;
}

export const deviceZone = () => new Intl.DateTimeFormat().resolvedOptions().timeZone;

let timeZone = deviceZone();

/** The session calls this before any page is drawn. */
export function setSchoolZone(zone: string): void {
  timeZone = zone;
}

/** What a clock on the school's wall shows, as the value of a `datetime-local` field. The server reads it so too. */
export function schoolClock(moment: string | Date): string {
  return clockIn(timeZone, new Date(moment));
}

function clockIn(timeZone: string, moment: Date): string {
  // Swedish writes dates as ISO 8601 does.
  return moment.toLocaleString("sv", { timeZone }).slice(0, 16).replace(" ", "T");
}

/** The school's zone, such as "GMT+8", if the device's clock shows another time at that moment. */
export function foreignZone(language: string, moment = new Date()): string | undefined {
  if (clockIn(timeZone, moment) === clockIn(deviceZone(), moment)) return undefined;
  return new Intl.DateTimeFormat(language, { timeZone, timeZoneName: "shortOffset" })
    .formatToParts(moment)
    .find(({ type }) => type === "timeZoneName")?.value;
}

/** In the school's time zone, whatever the device's. */
export function formatMoment(iso: string, language: string): string {
  const moment = new Date(iso);
  const text = moment.toLocaleString(language, {
    dateStyle: "medium",
    timeStyle: "short",
    timeZone,
  });
  const zone = foreignZone(language, moment);
  return zone ? `${text} (${zone})` : text;
}

/** A calendar day such as "2027-03-01", which is the same in every zone. */
export function formatDay(day: string, language: string): string {
  return new Date(day).toLocaleDateString(language, { dateStyle: "medium", timeZone: "UTC" });
}

/** Without its year. */
export function formatShortDay(day: string, language: string): string {
  const parts = { month: "short", day: "numeric", timeZone: "UTC" } as const;
  return new Date(day).toLocaleDateString(language, parts);
}

/** 0.756 is "76%", and a share that is not known is a dash. */
export function formatShare(share: number | null | undefined): string {
  return typeof share === "number" ? `${Math.round(100 * share)}%` : "–";
}
