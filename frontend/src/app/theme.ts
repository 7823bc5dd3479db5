import { createTheme, type CSSVariablesResolver } from "@mantine/core";

const CHINESE = '"PingFang SC", "Microsoft YaHei", "Noto Sans CJK SC", "Noto Sans SC"';

/** Jade on paper for written music and controls; cinnabar is kept for the user's own sound. */
export const theme = createTheme({
  // prettier-ignore
  colors: {
    jade: ["#ebf6f1", "#d7ece3", "#b0dac9", "#86c7ae", "#5fb497", "#3d9f81", "#26876d", "#17705f", "#115a4c", "#0c453b"],
    gray: ["#f7f5ef", "#f0ede5", "#e7e3d9", "#dcd8cc", "#c6c2b5", "#8f8f86", "#636862", "#4a504b", "#333936", "#1f2523"],
    dark: ["#e4e7e2", "#c2c8c2", "#9ca6a0", "#7b8680", "#3a4441", "#2f3835", "#262e2c", "#1c2321", "#141918", "#0e1211"],
    red: ["#fdf1ec", "#fbe2d9", "#f6c2b0", "#f2a085", "#ed825f", "#e0663f", "#cc502a", "#b43f1e", "#973217", "#782711"],
  },
  primaryColor: "jade",
  primaryShade: 7,
  black: "#1f2523",
  fontFamily: `system-ui, -apple-system, "Segoe UI", Roboto, ${CHINESE}, sans-serif`,
  headings: {
    fontFamily: `"Iowan Old Style", Charter, "Palatino Linotype", Georgia, "Noto Serif", ${CHINESE}, serif`,
    fontWeight: "600",
    sizes: {
      h1: { fontSize: "clamp(1.65rem, 1.35rem + 1.3vw, 2.25rem)", lineHeight: "1.25" },
      h2: { fontSize: "1.25rem", lineHeight: "1.35" },
    },
  },
  cursorType: "pointer",
  respectReducedMotion: true,
  components: {
    Paper: { defaultProps: { radius: "lg" } },
    Alert: { defaultProps: { radius: "md" } },
    Badge: { defaultProps: { variant: "light", tt: "none", fw: 600 } },
    // The placeholder is not a menu item, which a screen reader does not expect in a menu.
    Menu: { defaultProps: { shadow: "md", withInitialFocusPlaceholder: false } },
    MenuItem: { defaultProps: { py: 10 } },
    Modal: { defaultProps: { centered: true, padding: "lg" } },
    // iOS zooms the page in on any field whose text is smaller than this size's 16 px.
    TextInput: { defaultProps: { size: "md" } },
    PasswordInput: { defaultProps: { size: "md" } },
    NativeSelect: { defaultProps: { size: "md" } },
  },
});

/** Mantine's own tints are darker than these dark surfaces, and read as holes. */
function tintsOnDark(colour: string) {
  const name = `--mantine-color-${colour}`;
  const tint = (percent: number) =>
    `color-mix(in srgb, var(${name}-4) ${percent}%, var(--mantine-color-body))`;
  return {
    [`${name}-light`]: tint(16),
    [`${name}-light-hover`]: tint(24),
    [`${name}-light-color`]: `var(${name}-2)`,
  };
}

export const cssVariables: CSSVariablesResolver = () => ({
  variables: { "--accent": "var(--mantine-color-anchor)" },
  light: {
    "--page": "var(--mantine-color-gray-0)",
    "--rule": "var(--mantine-color-gray-2)",
    "--voice": "var(--mantine-color-red-6)",
    "--mantine-color-error": "var(--mantine-color-red-7)",
    "--mantine-color-placeholder": "var(--mantine-color-gray-6)",
  },
  dark: {
    ...tintsOnDark("jade"),
    ...tintsOnDark("red"),
    ...tintsOnDark("gray"),
    "--page": "var(--mantine-color-dark-8)",
    "--rule": "var(--mantine-color-dark-5)",
    "--voice": "var(--mantine-color-red-3)",
    "--mantine-color-error": "var(--mantine-color-red-3)",
    "--mantine-color-placeholder": "var(--mantine-color-dark-2)",
  },
});
