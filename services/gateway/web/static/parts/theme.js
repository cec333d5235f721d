// Light or dark: as the system has it, until the reader chooses the other.

import { html } from "htm/preact";

const THEME_ITEM = "pecia.theme";
const { style } = document.documentElement;
style.colorScheme = localStorage.getItem(THEME_ITEM) ?? "";

function switchTheme() {
  const other = matchMedia("(prefers-color-scheme: dark)").matches ? "light" : "dark";
  style.colorScheme = style.colorScheme === other ? "" : other;
  localStorage.setItem(THEME_ITEM, style.colorScheme);
}

export function ThemeButton() {
  const label = "Switch between light and dark";
  return html`<button class="theme" aria-label=${label} title=${label} onClick=${switchTheme} />`;
}
