"""How each style of music tends to go.

A pattern is one bar in equal steps. Each digit is the chance, in ninths, that a piece plays on that step.
"""

from dataclasses import dataclass

from mused_engine.metres import Metre

# General MIDI programs, from 0
KEYS = (0, 0, 1, 2, 3, 4, 5, 7, 16, 17, 18)
GUITARS = (24, 25, 25, 26, 27, 27, 28)
LOUD_GUITARS = (29, 30, 30, 27)
BASSES = (32, 33, 33, 34, 35, 36, 38, 39)
STRINGS = (40, 41, 42, 44, 45, 48, 48, 49)
WINDS = (56, 57, 60, 61, 64, 65, 66, 68, 70, 71, 72, 73, 74, 75)
SYNTHS = (4, 5, 38, 50, 62, 80, 81, 84, 87, 90, 11, 12)
PADS = (16, 19, 48, 49, 50, 51, 52, 53, 88, 89, 91, 95)
SINGERS = (52, 53, 54, 85, 65, 22, 40, 73)
FOLK = (0, 0, 0, 15, 21, 22, 23, 24, 25, 40, 40, 46, 71, 73, 74, 77, 104, 105, 106, 107, 109, 110, 111)
CONCERT = (0, 0, 0, 0, 6, 6, 19, 24, 46, *STRINGS, *STRINGS, 60, 68, 70, 71, 73)


@dataclass(frozen=True)
class Style:
    share: float  # of the corpus
    metre: Metre
    bpm: tuple[float, float]
    kit: str  # patterns of the kick, the snare and the cymbal
    bass: str  # patterns to choose from
    chords: str  # likewise
    tune: str  # a key of composing.FIGURES
    leads: tuple[int, ...] = SINGERS + WINDS + GUITARS
    backers: tuple[int, ...] = KEYS + GUITARS
    drummed: float = 0.9  # the chance of drums
    grooves: tuple[str, ...] = ()  # styles of recorded drumming that fit
    swing: tuple[float, float] = (0.5, 0.5)  # how far through the beat its second quaver comes
    rubato: float = 0.01  # the most that the tempo wanders, as a share
    alone: float = 0.02  # the chance that the tune has little or no accompaniment
    twelve_bar: float = 0.0  # the chance of a blues progression


_BACKBEAT = "9011102372411121 0000900101009011 9191919191919191"
_BAND_BASS = "99999999 90059005 9003003090300131 90909090 90000000 9222522272225222"
_BAND_CHORDS = "99999999 90000000 90909090 90990999 9009009000909050 00900090 9555955595559555 90090050"
_SHUFFLE = "90328213 00900191 95989598"
_SHUFFLE_BASS, _SHUFFLE_CHORDS = (
    "99999999 90909090 92939294 90009003",
    "99999999 09090909 999999999999 90090000 00900090",
)
_WALTZ = "900001 008181 919391", "900000 900000 900050 909090", "009090 009090 900000 999999 099999 909090 009990"
_TWO = (
    "90007001 00900092 93959395",
    "90009000 90009000 90009030 90909090",
    "00900090 00900090 90009000 90000000 99999999",
)
_SIX = "900202 000901 979979", "900900 900900 900000 905905", "009009 099099 900900 999999 900000 909909"
_CONCERT_CHORDS = "99999999 9999999999999999 90000000 90009000 90909090 999999999999 09990999 00909090"
_CONCERT_BASS = "90000000 90009000 90909090 99999999 90309050"
_ANY = CONCERT + FOLK + WINDS

# fmt: off
STYLES = {
    "rock": Style(8, 4, (80, 175), _BACKBEAT, _BAND_BASS, _BAND_CHORDS, "pop", backers=LOUD_GUITARS + GUITARS + KEYS,
                  grooves=("rock", "punk"), twelve_bar=0.15),
    "metal": Style(4, 4, (90, 200), "9454545484545454 0000900000009011 91919191", "99999999 9599959995999599",
                   "99999999 9799979997999799 90090090 90000005", "pop", LOUD_GUITARS, (29, 30), 1, ("punk", "rock")),
    "pop": Style(7, 4, (66, 135), _BACKBEAT, _BAND_BASS, _BAND_CHORDS, "pop", backers=KEYS + GUITARS + SYNTHS,
                 drummed=0.75, grooves=("pop", "rock", "soul", "gospel")),
    "disco": Style(6, 4, (104, 145), "9000900090009001 0000800000008001 5393539353935393",
                   "99999999 09090909 9035303590353035 9009009000900900",
                   "09090909 9555955595559555 3253325332533253 90000000 9009009000900900", "pop", SINGERS + SYNTHS,
                   SYNTHS + KEYS + GUITARS, 1, ("dance",)),
    "funk": Style(4, 4, (84, 125), "9023102323511221 0101900303019013 9494949494949494", "9024113323422333",
                  "4344634443446344 0000900300309003", "pop", grooves=("funk", "soul", "afrobeat"), swing=(0.5, 0.52)),
    "hip-hop": Style(5, 4, (76, 112), "9013001433621122 0000900101009001 9292929292929292",
                     "9003001333500122 90000000", "90000000 6122312241223122 90009000 99999999", "pop", SYNTHS,
                     KEYS + SYNTHS + STRINGS, 1, ("hiphop",), rubato=0),
    "reggae": Style(2, 4, (66, 100), "6000700050007000 0000800100018011 8494849484949494", "9055505270555022",
                    "0090009000900090 0099009900990099", "pop", grooves=("reggae",)),
    "one drop": Style(2, 4, (125, 175), "30009000 00009001 95959595", "95537532 90959050", "00900090 00950095", "pop",
                      swing=(0.5, 0.66)),
    "shuffle": Style(6, 4, (72, 175), _SHUFFLE, _SHUFFLE_BASS, _SHUFFLE_CHORDS, "swing", (*GUITARS, *SINGERS, 29),
                     drummed=0.65, swing=(0.6, 0.7), rubato=0.025, twelve_bar=0.7),
    "slow blues": Style(1.5, 4, (52, 78), "901002802002 000900000901 999999999999", "905905905905 900900900900",
                        "999999999999 905905905905 900000000000", "swing", swing=(0.66, 0.67), twelve_bar=0.7),
    "swing": Style(5, 4, (90, 230), "31111112 12131213 90979097", "90909090 91919192 90009002",
                   "52152323 90909090 90090000 23232325", "swing", (*WINDS, 0, 11, 26), (0, 0, 1, 26, 11, 61), 0.8,
                   ("jazz",), (0.57, 0.69), twelve_bar=0.25),
    "country": Style(4, 4, (80, 190), "90009001 00900090 95959595", "90009000 90009030", "00900090 00990099 99999999 "
                     "90990999", "pop", SINGERS + FOLK, (*GUITARS, 0, 105), 0.6, ("country",), (0.5, 0.62), 0.02),
    "latin": Style(3, 4, (80, 150), "9003700390037003 5005005000505000 9595959595959595", "90099009 90090090 00090090",
                   "9009009000900900 5355353553553535", "pop", grooves=("latin", "afrocuban", "highlife")),
    "ballad in six": Style(2, 6, (45, 80), *_SIX, "jig", drummed=0.7),
    "band waltz": Style(3, 3, (85, 190), *_WALTZ, "waltz", SINGERS + FOLK + STRINGS, drummed=0.55, swing=(0.5, 0.62)),
    "march": Style(3, 2, (92, 140), *_TWO, "march", WINDS + FOLK, WINDS + FOLK, 0.4, alone=0.4),
    "reel": Style(7, 4, (90, 220), _BACKBEAT, "90009000 90909090", "00900090 90009000 90000000", "reel", _ANY, FOLK,
                  0.15, alone=0.8),
    "hornpipe": Style(3, 4, (90, 190), _SHUFFLE, "90009000", "00900090 90009000", "hornpipe", _ANY, FOLK, 0.1,
                      swing=(0.62, 0.75), alone=0.8),
    "jig": Style(8, 6, (58, 140), *_SIX, "jig", _ANY, FOLK, 0.2, alone=0.75),
    "waltz": Style(8, 3, (80, 200), *_WALTZ, "waltz", _ANY, FOLK + STRINGS, 0.05, rubato=0.04, alone=0.7),
    "concert in four": Style(9, 4, (56, 160), _BACKBEAT, _CONCERT_BASS, _CONCERT_CHORDS, "concert", CONCERT, CONCERT,
                             0, rubato=0.08, alone=0.05),
    "concert in three": Style(4, 3, (60, 180), _WALTZ[0], _WALTZ[1] + " 999999", _WALTZ[2] + " 999999999999",
                              "concert", CONCERT, CONCERT, 0, rubato=0.08),
    "concert in six": Style(1.5, 6, (48, 125), *_SIX, "jig", CONCERT, CONCERT, 0, rubato=0.07),
}
# fmt: on
