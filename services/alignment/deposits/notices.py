"""The wording of licences, declarations and cover sheets.

It never makes a template by itself: other documents must have the same text. The phrases are folded
as the texts are, and may be the beginnings of words.
"""

import re
from collections.abc import Iterator
from functools import lru_cache

from pecia.shared.text.folding import Folded, Folding
from pecia.shared.text.scanning import WORD

_FORMULAS = """
this licen, the licensor, applicable law, express or implied, no warrant, merchantability,
in no event, be liable, the following conditions, copyright notice, you may not, you must,
you agree, hereby waive, royalty-free, to the extent permit, under a creative commons,
creative commons attribution, is permitted, are permitted, related rights,
all rights reserved, licensed under, distributed under, under the terms of,
terms of use, terms and conditions, retain copyright, retains copyright, copyright holder,
copyright owner, copyright and moral rights, protected by copyright, breaches copyright,
open access article, permission is granted, permission is hereby, permission to make,
without permission, written permission, written consent, prior permission, without warrant,
provided the original, private study, personal use, non-exclusive, take down, brought to you by,
accepted for inclusion, downloaded from, downloaded on, version of record, accepted manuscript,
accepted version, published version, publisher's version, please cite, to cite this, how to cite,
recommended citation, additional works at, has been deposited, not certified by peer review,
in partial fulfil, for the degree of, thesis submitted, dissertation submitted, thesis presented,
dissertation presented, hereby declare, hereby certify, hereby grant, i declare that,
i certify that, i confirm that, this is to certify, my own work, my own original,
not been submitted, not previously been submitted, authors declare, competing interest,
conflict of interest, conflicts of interest, funders had no role, reasonable request,
remains neutral with regard, views expressed, necessarily reflect, necessarily represent,
corresponding author, alle rechte vorbehalten, urheberrechtlich, nutzungsbedingungen,
zur erlangung, eidesstatt, an eides statt, hiermit erkläre, hiermit versichere, erkläre hiermit,
versichere hiermit, selbstständig verfasst, selbständig verfasst, angegebenen quellen,
kenntlich gemacht, vorgelegt von, tous droits réservés, pour obtenir le grade,
en vue de l'obtention, soutenue publiquement, soutenue le, archive ouverte, pour citer,
conditions d'utilisation, déclare sur l'honneur, mis à disposition selon,
mise à disposition selon, propriété intellectuelle de l'auteur, derechos reservados,
para optar al, para obtener el, bajo una licencia, bajo licencia, declaro que, condiciones de uso,
cómo citar, direitos reservados, para obtenção do, requisito parcial, sob uma licença,
diritti riservati, tesi di laurea, tesi di dottorato, dichiaro che, alle rechten voorbehouden,
ter verkrijging van, in het openbaar te verdedigen, prawa zastrzeżone, oświadczam że,
prohlašuji že, všechna práva vyhrazena, tüm hakları saklıdır, beyan ederim, hak cipta dilindungi,
salah satu syarat, kaikki oikeudet, rättigheter förbehållna, все права защищены,
на правах рукописи, на соискание, для цитирования, по лицензии, на здобуття, με επιφύλαξη παντός,
δηλώνω υπεύθυνα, απαγορεύεται η αντιγραφή,
جميع الحقوق محفوظة, لنيل درجة, لنيل شهادة, استكمالا لمتطلبات, כל הזכויות שמורות, לשם קבלת,
版权所有, 郑重声明, 原创性声明, 独创性声明, 使用授权, 本人授权, 本人声明, 無断転載, 学位論文,
학위논문
"""
_WORDS = """
hereby, shall, terms, condition, distribut, disclaim, infring, damages, waive, grant, provision,
agreement, derivative, patent, you may, the work, legal, creative commons,
copyright, licen, lizenz, permission, permit, rights, reproduc, redistribut, commercial,
attribution, author, publish, repository, library, archive, download, thesis, dissertation,
degree, doctor, master, submitted, received, accepted, supervis, committee, signature, declar,
acknowledg, universi, college, faculty, department, school of, institut, laborator, centre for,
center for, journal, issn, doi, contact, liab, warrant, urheber, fakultät, hochschule, gutachter,
erklärung, hilfsmittel, prüfung, droit, auteur, thèse, faculté, école, diffusion, derechos, autor,
tesis, facultad, departament, direitos, faculdade, dipartimento, proefschrift, auteursrecht,
uniwersytet, yliopisto, университет, институт, кафедра, факультет, диссертаци, лицензи,
руководитель, πανεπιστήμιο, τμήμα, διατριβή,
جامعة, كلية, אוניברסיט,
大学, 学院, 论文, 导师, 著作権, 대학교
"""


def notice_signs(
    text: Folded, start: int, end: int, fold: Folding
) -> Iterator[tuple[int, int, bool]]:
    """The start and end of each in letters `start:end`, and whether it is a whole formula."""
    letters = text.letters[start:end].astype("<u4").tobytes().decode("utf-32-le", "surrogatepass")
    for found in _signs(fold).finditer(letters):
        if text.breaks[start + found.start()] & WORD:
            yield start + found.start(), start + found.end(), found[1] is not None


@lru_cache(maxsize=16)
def _signs(fold: Folding) -> re.Pattern[str]:
    def any_of(phrases: str) -> str:
        folded = fold.fold(phrases.split(","))
        return _branched([one for at in range(len(folded)) if (one := folded.part(at).string())])

    return re.compile(f"({any_of(_FORMULAS)})|{any_of(_WORDS)}")


def _branched(phrases: list[str]) -> str:
    """A pattern for any of them, by first letter: `re` tries every alternative at every place."""
    rests: dict[str, list[str]] = {}
    for phrase in phrases:
        rests.setdefault(phrase[0], []).append(phrase[1:])
    return "|".join(f"{first}(?:{'|'.join(some)})" for first, some in rests.items())
