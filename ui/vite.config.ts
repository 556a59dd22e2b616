import { svelte } from "@sveltejs/vite-plugin-svelte";
import { defineConfig } from "vite";

// `--mode bridge` builds the page frame's one script, which the window inlines into each view.
export default defineConfig(({ mode }) =>
  mode === "bridge"
    ? {
        build: {
          emptyOutDir: false,
          lib: { entry: "src/frame/bridge.ts", formats: ["iife"], name: "bridge", fileName: () => "bridge.js" },
        },
      }
    : { plugins: [svelte({ configFile: false })], build: { chunkSizeWarningLimit: 800 } },
);
