import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

export default defineConfig(({ command }) => ({
  base: command === "build" ? "/static/" : "/",
  plugins: [react()],
  build: {
    outDir: "../mused/web",
    emptyOutDir: true,
    reportCompressedSize: false,
    // What every visit starts with goes in one file, which compresses better than dozens.
    rolldownOptions: {
      output: { codeSplitting: { groups: [{ name: "start", tags: ["$initial"] }] } },
    },
  },
  // `npm run dev` reloads pages as they are edited, against a running `manage.py serve`.
  server: { proxy: { "/api": { target: "http://127.0.0.1:8000" } } },
}));
