import type { Chinese } from "../../../i18n/types";
import type en from "./en";

export default {
  setAs: { listening: "布置为听辨练习", dance: "布置为舞蹈作业" },
  form: {
    track: "舞曲",
    notAnalysed: "尚未分析",
    addTrack: "先添加一首舞曲",
    questions: "题目",
    attempts: "听辨不能试做。学生用完作答次数后，才会看到正确答案。",
    unconfirmed: "答案已取消确认，此题暂不出现，也不计分。",
    waiting: "以下答案尚未确认，还不能出题：{{questions}}。",
    noneConfirmed:
      "只有你确认过的内容才能出题。请先确认这首舞曲的拍号、调式、情绪或段落，再回到本页。",
    confirm: "去舞曲页面确认",
  },
  criteria: {
    sequence: "动作准确",
    timing: "节奏",
    technique: "技术",
    expression: "风格与表现力",
  },
  questions: {
    metre: "拍号",
    mode: "五声调式",
    tonality: "大调或小调",
    emotion: "主要情绪",
    sections: "段落",
  },
  modes: {
    gong: "宫调式",
    shang: "商调式",
    jue: "角调式",
    zhi: "徵调式",
    yu: "羽调式",
    none: "非五声调式",
    major: "大调",
    minor: "小调",
  },
  quiz: {
    title: "听辨练习",
    begin: "开始答题",
    listenFor: "请注意听：{{questions}}",
    rules: "可以反复聆听。每交一次卷，就用掉一次作答机会。",
    handIn: "交卷",
    confirm: "确定交卷？",
    unanswered_other: "还有 {{count}} 道题没有作答。",
    counts: "这会用掉一次机会，成绩以最后一次为准。",
  },
  sections: {
    advice: "播放舞曲，听到新段落开始时按下按钮。多标会扣分。",
    mark: "新段落开始",
    marked: "已标记",
    right: "老师的分段",
    hear: "听 {{time}} 处",
    remove: "删除 {{time}} 的标记",
    window: "标记与老师的分段相差不超过 {{seconds}} 秒（色块内）即为正确。",
  },
  comparison: {
    answered: "作答",
    right: "正确答案",
    isRight: "正确",
    isWrong: "错误",
    later: "这首舞曲的作答次数用完后，会显示正确答案。",
  },
  listenFirst: "这首舞曲还有听辨练习。用完作答次数后，才能查看数拍和动作表。",
  film: {
    begin: "拍摄或上传",
    advice:
      "把手机放在能拍到全身的位置，调大音量，不要戴耳机。开始后有五秒钟站位，音乐结束时自动停止拍摄。",
    mirror: "摄像头画面",
    start: "开始拍摄",
    stop: "停止拍摄",
    check: "检查摄像头",
    upload: "上传视频",
    noCamera:
      "摄像头未能启动。请允许本站使用摄像头和麦克风，关闭占用它们的应用后重试。也可以直接上传视频。",
  },
} satisfies Chinese<typeof en>;
