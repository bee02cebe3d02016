"""What a full stop after a word means, by language. Words are listed without that full stop."""

from collections.abc import Iterable
from enum import Enum, auto
from functools import lru_cache


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


class Abbreviation(Enum):
    LEADING = auto()  # never ends a sentence: "Dr. Okafor"
    NUMBERING = auto()  # an abbreviation only before a number: "No. 5"
    TRAILING = auto()  # ends one only before a word that typically opens one: "Acme Inc. The"


# In these languages "3." is "third".
ORDINALS_TAKE_A_STOP = word_set("bs cs da de et eu fi fo hr hu is lb lv no pl sk sl sr tr")

# A word in small letters also stands for its capitalised forms. "Mass" does not stand for "mass".
_LISTS = {
    "en": {
        Abbreviation.LEADING: """
            mr mrs messrs mme mlle Ms dr drs prof profs Rev Revs Hon Fr Msgr Pres Gov Govs Sen Sens Rep
            Reps Amb Atty Supt Insp Det Gen Col Maj Capt Lt Lieut Sgt Cpl Pvt Pfc Spc Adm Cmdr Brig Mt
            Ste Asst e.g i.e cf viz vs v approx incl esp www""",
        Abbreviation.NUMBERING: """
            no nos fig figs tab eq eqs eqn ref refs sec secs sect art ch chap para pt vol vols pp op ver
            ext tel ca est min max stat jan feb mar apr jun jul aug sep sept oct nov dec""",
        Abbreviation.TRAILING: """
            inc corp co cos ltd bros plc pty assn dept univ govt intl natl mfg jr sr esq ph.d etc al seq
            ibid resp st ft ave blvd rd hwy ms rev gov sen gen col maj capt lt sgt adm mt lb lbs oz hr
            hrs yr yrs sq avg misc ed eds spp sp var subsp suppl Pub Fed Reg Cir Ct Jan Feb Aug Sept Oct
            Nov Dec Mon Tue Tues Thu Thurs Fri Ala ariz Ark calif colo conn Del fla Ga Ill Ind Kan Kans
            Ky La Md Mass mich minn Miss Mo Mont Neb nev okla Ore Pa tenn Tex Va Vt Wash Wis wyo""",
    },
    "de": {
        Abbreviation.LEADING: """
            z.B d.h u.a v.a u.U z.T i.d.R dt fa bzw ca vgl sog ggf evtl inkl insb bspw engl lat griech
            frz ital span russ geb gest st hl""",
        Abbreviation.NUMBERING: "nr abb tab abs art bd kap",
        Abbreviation.TRAILING: "usw etc chr jh jhd mio mrd",
    },
    "ru": {
        Abbreviation.LEADING: "т.е т.к т.н т.ч см ср им проф акад ул напр англ лат",
        Abbreviation.NUMBERING: "рис табл стр гл ст",
        Abbreviation.TRAILING: "гг вв др пр тыс млн млрд руб мин сут шт экз мас масс соавт обл",
    },
    "es": {Abbreviation.LEADING: "sr sra srta sres dra dña lic ing"},
    "fr": {Abbreviation.LEADING: "M MM mme mmes mlle mgr"},
    "it": {Abbreviation.LEADING: "sig dott avv ing"},
    "pt": {Abbreviation.LEADING: "sr sra srta dra eng"},
}
_INTERNATIONAL = {Abbreviation.LEADING: "dr prof mr mrs vs", Abbreviation.TRAILING: "St Inc Ltd Jr"}

ENGLISH_OPENERS = word_set(
    """a an the this that these those i you he she it we they there here his her its our their my your and but
    or so yet however meanwhile moreover instead also then now still thus therefore finally later today
    in on at by for from with without to of as after before during since until under among about despite
    if when while where what who why how which although though because once some many most all both each
    such other others another no not one only even is are was were do does did mr mrs ms dr"""
)


def _kinds(*lists: dict[Abbreviation, str]) -> dict[str, Abbreviation]:
    """Later lists override earlier ones, and a word as it is listed overrides a capitalised form."""
    listed = {word: kind for each in lists for kind, words in each.items() for word in words.split()}
    capitalised = {form: kind for word, kind in listed.items() for form in (word.capitalize(), word.upper())}
    return capitalised | listed


_KINDS = {code: _kinds(_INTERNATIONAL, lists) for code, lists in _LISTS.items()}
_OTHER_KINDS = _kinds(_INTERNATIONAL)


def english_abbreviations() -> Iterable[str]:
    """In small letters, as NLTK's Punkt takes them, and without those that are also common words."""
    ambiguous = word_set("no art tab sect chap min max mar ill mass miss wash ore fed pub")
    dotted = word_set("a.m p.m u.s u.s.a u.k u.n u.s.s.r e.u d.c n.y n.j n.c l.a b.c a.d m.d b.a m.a")
    return {word.lower() for word in _KINDS["en"]}.difference(ambiguous).union(dotted)


@lru_cache(maxsize=1 << 16)
def abbreviation_kind(code: str, word: str) -> Abbreviation | None:
    """What kind of abbreviation `word` is before a full stop, if it is one."""
    kind = _KINDS.get(code, _OTHER_KINDS).get(word)
    if kind:
        return kind
    parts = word.split(".")
    if not all(map(str.isalpha, parts)):
        return None
    if max(map(len, parts)) <= (2 if len(parts) > 1 else 1):  # "U.S", "Ph.D", or an initial
        return Abbreviation.TRAILING if word.lower() != word.upper() or len(parts) > 1 else None
    if code == "en":
        return None
    import sentencex

    # sentencex knows the abbreviations of many languages, but shows them only by how it splits.
    return Abbreviation.TRAILING if len(sentencex.segment(code, f"Xxx {word}. Xxx xxx")) == 1 else None
