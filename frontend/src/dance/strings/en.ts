export default {
  tabs: { tracks: "Tracks", vocabularies: "Vocabularies", lessons: "Lessons", styles: "Styles" },
} as const;
