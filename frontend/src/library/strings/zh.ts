import type { Chinese } from "../../i18n/types";
import type en from "./en";

export default {
  count_other: "共 {{count}} 首曲目",
  search: "搜索曲名、作者或歌词",
  empty: "曲库还是空的，教师可以导入曲目。",
  piece: {
    edit: "编辑",
    copy: "另存副本",
    print: "打印",
    download: "下载",
    formats: { musicxml: "MusicXML", mid: "MIDI", jps: "简谱文本" },
    versions: "版本",
    version: "第 {{number}} 版 · {{moment}}",
    older: "这是第 {{number}} 版，此后曲谱又有修改。",
    toLatest: "查看最新版",
    shared: "全校共享",
    seenByAll: "所有人都能看到，也能通过哼唱找到。",
    seenByYou: "只有你能看到。",
  },
  delete: {
    title: "删除这首曲目？",
    warning: "《{{title}}》将从所有人的曲库中移除，哼唱识曲也不会再找到它。",
  },
  import: {
    open: "导入",
    title: "导入曲目",
    lead: "导入完成后，马上就能通过哼唱找到这些曲目。",
    formats: "支持 MIDI、简谱文本和旋律列表，每个文件最大 {{size}}。",
    tooMuch: "每次最多导入 {{files}} 个文件，总大小不超过 {{size}}。",
    report: "导入结果",
    added_other: "新增 {{count}} 首",
    skipped: "{{count}} 首已在曲库中",
    failed: "未导入",
    toLibrary: "查看曲库",
  },
} satisfies Chinese<typeof en>;
