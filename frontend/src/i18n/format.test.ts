import { afterEach, expect, test, vi } from "vitest";
import { formatDay, formatMoment, schoolClock, setSchoolZone } from "./format";

const DUE = "2027-03-01T08:00:00Z";

afterEach(() => vi.unstubAllEnvs());

test.each([
  ["Asia/Shanghai", "1 Mar 2027, 16:00"],
  ["Asia/Singapore", "1 Mar 2027, 16:00"],
  ["America/New_York", "1 Mar 2027, 16:00 (GMT+8)"],
])("a device in %s shows a Shanghai deadline as %s", (device, shown) => {
  vi.stubEnv("TZ", device);
  setSchoolZone("Asia/Shanghai");
  expect(formatMoment(DUE, "en-GB")).toBe(shown);
  expect(schoolClock(DUE)).toBe("2027-03-01T16:00");
  expect(schoolClock("2027-03-01T16:00:00Z")).toBe("2027-03-02T00:00");
  expect(formatDay("2027-03-01", "en-GB")).toBe("1 Mar 2027");
});
