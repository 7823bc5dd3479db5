export default {
  count_one: "{{count}} piece",
  count_other: "{{count}} pieces",
  search: "Search titles, composers and lyrics",
  empty: "The library is empty. A teacher can import pieces.",
  drawing: "The melody of {{title}}",
  delete: {
    title: "Delete this piece?",
    warning: "“{{title}}” will leave the library for everyone, and humming will no longer find it.",
  },
  import: {
    open: "Import",
    title: "Import pieces",
    lead: "A piece can be found by humming as soon as its import ends.",
    formats: "MIDI, jianpu text or melody lists, up to {{size}} each.",
    tooMuch: "Import up to {{files}} files and {{size}} at a time.",
    report: "Report",
    added_one: "{{count}} piece added",
    added_other: "{{count}} pieces added",
    skipped: "{{count}} already in the library",
    failed: "Not imported",
    toLibrary: "See the library",
  },
} as const;
