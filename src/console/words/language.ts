import { computed, signal } from "@preact/signals";
import type { Language } from "../../check/types.js";
import { stored } from "../state/storage.js";

export const chosenLanguage = stored<Language | null>("language", null);

/** The service's language once it is known, and the browser's until then. */
export const defaultLanguage = signal<Language>(navigator.language.startsWith("en") ? "en" : "ru");

export const language = computed(() => chosenLanguage.value ?? defaultLanguage.value);

/** Every phrase stands beside its translation, so neither can be left out. */
export const t = (ru: string, en: string): string => (language.value === "ru" ? ru : en);
