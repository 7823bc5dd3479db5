import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

export default defineConfig(({ command }) => ({
  base: command === "build" ? "/static/" : "/",
  plugins: [react()],
  build: { outDir: "../mused/web", emptyOutDir: true, reportCompressedSize: false },
  // `npm run dev` reloads pages as they are edited, against a running `manage.py serve`.
  server: { proxy: { "/api": { target: "http://127.0.0.1:8000" } } },
}));
