import { expect, test } from "vitest";
import { candidatesFor } from "./matching";

const STUDENTS = Object.entries({
  "00110001": "测试甲",
  "00110002": "测试甲乙",
  "00110003": "同名",
  "00110004": "同名",
  s17: "Zoë Example",
  "07": "Li Sample",
}).map(([username, name], id) => ({ id, username, name }));

test.each([
  ["00110001.m4a", ["00110001"]],
  ["110001 第2遍.mp3", ["00110001"]],
  ["００１１０００２.wav", ["00110002"]],
  ["001100012.wav", []],
  ["三班测试甲茉莉花.m4a", ["00110001"]],
  ["测试 甲乙(1).mov", ["00110002"]],
  ["同名.m4a", ["00110003", "00110004"]],
  ["00110004同名.m4a", ["00110004"]],
  ["00110001_Zoe Example.m4a", ["00110001", "s17"]],
  ["EXAMPLE, zoe.m4a", ["s17"]],
  ["SampleLi.m4a", ["07"]],
  ["Lisa Sample.m4a", []],
  ["S17-take2.webm", ["s17"]],
  ["7.m4a", ["07"]],
  ["Recording 2027-03-07.m4a", []],
])("%s may be by %j", (fileName, usernames) => {
  expect(candidatesFor(fileName, STUDENTS).map(({ username }) => username)).toEqual(usernames);
});
