import type { Chinese } from "../../i18n/types";
import type en from "./en";

export default {
  text: "简谱文本",
  notation: "谱面",
  palette: "记号",
  toPiece: "返回曲目",
  toLibrary: "返回曲库",
  version: "第 {{number}} 版",
  saved: "已保存",
  changed: "有未保存的修改",
  unsaved: "共享之前仅自己可见",
  undo: "撤销",
  redo: "重做",
  problems: "错误与提醒",
  noProblems: "没有错误或提醒。",
  lastGood: "谱面保持出错前的样子。",
  nothingYet: "文本能够识读后，谱面会显示在这里。",
  astray: "请先点选一个音符，或把光标放在曲谱行中。连音线需要两个音，三连音需要三个。",
  originalStays: "保存会生成新版本。导入或最初写下的原谱会原样保留为第 1 版。",
  restored: "已恢复 {{moment}} 未保存的草稿。",
  discard: "放弃草稿",
  unkept: "浏览器没有空间保留草稿。不保存就离开，修改将会丢失。",
  split: {
    offer: "有两条演唱旋律写在同一声部。",
    do: "拆分{{name}}",
    part: "第 {{number}} 声部",
  },
  notSaved: {
    title: "未能保存",
    bothStay: "无论选哪一项，对方的版本都会保留，但你的版本不包含对方的修改。",
    seeTheirs: "在新标签页查看对方的版本",
    asNext: "把我的保存为第 {{number}} 版",
    asNew: "把我的另存为私有曲目",
    keepEditing: "继续编辑",
  },
  templates: {
    title: "选择模板",
    melody: {
      name: "旋律与歌词",
      text: `B: 未命名
D: C
P: 4/4
J: 96

Q: 1 2 3 5 | 6/ 5/ 3 2 - | 3 5 2. 3/ | 1 - - - ||
C: 清晨阳光照山坡啊，我们来唱歌。
`,
    },
    choir: {
      name: "合唱",
      text: `B: 未命名
D: F
P: 4/4
J: 80

Q1"女高": 3 4 5 - | 4 2 1 - ||
C: 歌声起，传四方。
Q2"女低": 1 1 1 - | 1 7, 1 - ||
Q3"男高": 5, 6, 5, - | 6, 5, 3, - ||
Q4"男低": 1, 4, 3, - | 4, 5, 1, - ||
`,
    },
    guzheng: {
      name: "古筝双手",
      text: `B: 未命名
D: D
P: 4/4
J: 72

Q1R"古筝"&guzheng: 5&tuo 5,&gou 3/&tuo 2/&mo 1&tuo | 2&yaozhi - 3&shy 5&rouxian |
Q1L: 1, 5, 1, 5, | 2, 6, 5,, - |

Q1R: 6/&tuo 5/&mo 3/&tuo 2/&mo 6,&gou 2&tuo | [1, 1]&dacuo - - - ||
Q1L: 6,, 3, 2, 5,, | 1,, - - - ||
`,
    },
  },
  help: {
    title: "简谱输入说明",
    lead: "格式与番茄简谱相同，全角数字和标点也能识别。按 Ctrl+S 保存，按 Ctrl+Z 撤销。",
    heading: "曲名；词曲作者",
    settings: "调号（D、Bb）；拍号（3/4）；速度（72）",
    lines: "曲谱行；歌词行，每段一行",
    notes: "四分音符；0 是休止符",
    octaves: "高八度；低八度",
    lengths: "八分、十六分、附点、二分",
    accidentals: "升、降、还原",
    slurs: "连音线；延音线",
    triplets: "三连音",
    chords: "和弦；倚音（紧贴主音）",
    marks: "记号写在音符后，也可直接写 5托",
    barlines: "小节线、终止线、反复",
    endings: "第一房子",
    changes: "转调；变换拍号",
    parts: "各声部；第 1 声部的第二条旋律",
    hands: "右手、左手",
    words: "歌词中：跳过一个音；一音两字",
  },
  groups: {
    length: "时值",
    pitch: "音高",
    notes: "音符",
    barlines: "小节线",
    roadMap: "跳转",
    ornaments: "装饰",
    dynamics: "力度",
    strokes: "古筝指法",
    techniques: "古筝技法",
    fingers: "指序",
  },
  signs: {
    whole: "全音符",
    dottedHalf: "附点二分",
    half: "二分",
    quarter: "四分",
    eighth: "八分",
    sixteenth: "十六分",
    dot: "附点",
    triplet: "三连音",
    octaveUp: "高八度",
    octaveDown: "低八度",
    sharp: "升号",
    flat: "降号",
    natural: "还原号",
    slur: "连音线",
    tie: "延音线",
    grace: "倚音",
    do: "do",
    re: "re",
    mi: "mi",
    fa: "fa",
    sol: "sol",
    la: "la",
    si: "si",
    rest: "休止符",
    barline: "小节线",
    double: "双纵线",
    final: "终止线",
    repeatStart: "反复开始",
    repeatEnd: "反复结束",
    firstEnding: "第一房子",
    secondEnding: "第二房子",
    endingEnd: "房子结束",
    segno: "反复记号",
    dalSegno: "从记号反复",
    daCapo: "从头反复",
    fine: "曲终",
    toCoda: "跳至尾声",
    coda: "尾声",
    rit: "渐慢",
    aTempo: "原速",
    fermata: "延长",
    trill: "颤音 tr",
    inverted_mordent: "上波音",
    mordent: "下波音",
    staccato: "顿音",
    accent: "重音",
    tenuto: "保持音",
    breath: "换气",
    ppp: "极弱",
    pp: "很弱",
    p: "弱",
    mp: "中弱",
    mf: "中强",
    f: "强",
    ff: "很强",
    fff: "极强",
    sf: "突强",
    crescendo: "渐强",
    diminuendo: "渐弱",
    hairpin_end: "渐变结束",
    tuo: "托",
    pi: "劈",
    mo: "抹",
    tiao: "挑",
    gou: "勾",
    ti: "剔",
    da: "打",
    zhai: "摘",
    dacuo: "大撮",
    xiaocuo: "小撮",
    lian: "连",
    tremolo: "摇指",
    huazhi: "花指",
    lunzhi: "轮指",
    saoxian: "扫弦",
    arpeggio: "琶音",
    glissando_up: "上刮",
    glissando_down: "下刮",
    press: "按音",
    slide_up: "上滑音",
    slide_down: "下滑音",
    slide_return: "回滑音",
    vibrato: "揉弦",
    dab: "点音",
    harmonic: "泛音",
    finger1: "大指",
    finger2: "食指",
    finger3: "中指",
    finger4: "无名指",
    finger5: "小指",
  },
} satisfies Chinese<typeof en>;
