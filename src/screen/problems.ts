// The words by which a screen shows that something is wrong.

/** What a program prints where it has no value. */
export const BROKEN_VALUE = /\b(?:undefined|null|NaN)\b|\[object /;

/** How apps say that something went wrong. Most words may have an ending, as in "Fehlermeldung". */
const PROBLEM_WORDS = {
  en: String.raw`(?:errors?|failed|declined|denied|invalid|went wrong|could not|couldn['’]t|cannot|can['’]t|unable to)\b`,
  de: 'fehler(?!frei|los)|fehlgeschlagen|abgelehnt|ungültig|schiefgelaufen|nicht möglich',
  fr: 'erreur|échec|échoué|refusée?(?!\\p{L})|invalide|impossible de',
  es: 'fallid[oa]|rechazad[oa]|no válid[oa]|no se (?:pudo|puede|ha podido)|salió mal',
  pt: 'erros?(?!\\p{L})|falhou|recusad[oa]|inválid[oa]|não foi possível',
  it: 'errore|non riuscit[oa]|rifiutat[oa]|non valid[oa]',
  nl: 'foutmelding|mislukt|geweigerd|ongeldig',
  ru: 'ошибк|не удалось|отклонен',
  ar: 'خطأ|فشل|تعذر|مرفوض|غير صالح',
};
/** In scripts that put no space before a word. */
const PROBLEM_SIGNS = 'エラー|失敗|失败|错误|錯誤|오류|실패';
export const PROBLEM = new RegExp(
  String.raw`(?<![\p{L}\p{N}_])(?:${Object.values(PROBLEM_WORDS).join('|')})|${PROBLEM_SIGNS}`,
  'iu',
);

export function isProblem(text: string): boolean {
  return PROBLEM.test(text);
}
