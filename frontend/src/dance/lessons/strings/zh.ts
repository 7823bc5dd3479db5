import type { Chinese } from "../../../i18n/types";
import type en from "./en";

export default {
  lead: "上传整堂课或整段节目的录音，MusEd 会找出其中的音乐，供你剪成舞曲。",
  limits: "音频或视频，最长 {{hours}} 小时，最大 {{size}}。只有你能听到。",
  stay: "离开本页，上传就会中止。",
  empty: "还没有课堂录音。请在上方选择一个文件。",
  private: "这段录音只有你能听到。",
  states: {
    queued: "排队中",
    running: "分段中，{{percent}}%",
    failed: "失败",
    cancelled: "已取消",
  },
  sounds: { music: "音乐", speech: "说话", effect: "音效", silence: "静音" },
  show: "要列出的声音",
  stretches: "片段",
  noneListed: "没有听到这类声音。可以在上方改选其他类别，任何片段都能剪出。",
  play: "播放：{{name}}",
  otherMethod: "分得不准？",
  method: "换一种方法重新分段",
  methods: {
    "hmm-discriminative": "HMM、神经预测器加评分网络",
    "hmm-predictor": "仅 HMM 和神经预测器",
  },
  title: "标题",
  rename: "重命名课堂录音",
  cut: {
    open: "剪出",
    title: "剪出舞曲",
    start_s: "起点",
    end_s: "终点",
    here: "移到红线处",
    earlier: "−{{seconds}} 秒",
    later: "+{{seconds}} 秒",
    shared: "全校教师都能听到剪出的舞曲，请确认其中没有学生的声音。",
    submit: "生成舞曲（{{length}}）",
  },
  cuts: "从本录音剪出的舞曲",
  cutting: "正在剪辑",
  delete: {
    title: "删除课堂录音",
    warning: "录音删除后无法恢复，已剪出的舞曲会保留。",
  },
} satisfies Chinese<typeof en>;
