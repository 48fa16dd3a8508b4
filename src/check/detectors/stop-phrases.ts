import type { Detector } from "../page.js";
import { isRefusal } from "../policy/policy.js";
import { matchesOf } from "../scan/context.js";
import { ANY_TEXT } from "../scan/signs.js";

export const stopPhrases: Detector = {
  wakesOn: ANY_TEXT,
  find(page) {
    const { policy, channel } = page.setting;
    for (const { pattern, row } of policy.stopPhrases) {
      if (isRefusal(policy.standing([row], channel))) continue;
      for (const { 0: phrase, index } of matchesOf(pattern, page.text)) {
        page.report(index, index + phrase.length, { code: "rule.stop-phrase", value: phrase.toLowerCase() });
      }
    }
  },
};
