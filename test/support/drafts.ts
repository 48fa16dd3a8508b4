export const CLEAN = "Спасибо за отзыв! Рады, что лампа вам понравилась.";
export const BAD = "промокод SALE70, звоните +7 916 555-01-99";

export const review = (reviewId, text = CLEAN, more = {}) => ({ channel: "wb", target: { reviewId }, text, ...more });
export const chat = (chatId, text = CLEAN, more = {}) => ({ channel: "web", target: { chatId }, text, ...more });
