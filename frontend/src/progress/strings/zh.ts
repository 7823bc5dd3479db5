import type { Chinese } from "../../i18n/types";
import type en from "./en";

export default {
  title: "我的进步",
  practiceTime: "练习时长",
  grades: "成绩",
  gradeScale: "0 至 100 分，按截止时间排列。空心点为自动评分。",
  indicators: "各项能力的变化",
  indicatorScale: "根据每次提交的录音自动测得，数字为最初和最近一次的结果。",
  watched: "老师的评定",
  watchedScale: "由老师看视频评定，数字为最初和最近一次的结果。",
  byWeek: "每周练习",
  weekOf: "{{day}}起",
  ownPractice:
    "你保留的录音的总时长（分:秒）。老师能看到时长，但听不到你的练习录音，也看不到练习得分。",
  theirPractice: "学生保留的录音的总时长（分:秒）。练习录音及其得分仅学生本人可见。",
  noPractice: "还没有录音。",
  empty: "有作业之后，这里会显示学习进展。",
  toHomework: "前往我的作业",
} satisfies Chinese<typeof en>;
