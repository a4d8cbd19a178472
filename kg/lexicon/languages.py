"""Language codes. RDF wants the shortest code of a language, and OMW gives three letters."""

_SHORTEST = dict(
    pair.split("=")
    for pair in """als=sq arb=ar bul=bg cat=ca ces=cs cmn=zh dan=da deu=de ell=el eng=en eus=eu fas=fa fin=fi fra=fr
    glg=gl heb=he hin=hi hrv=hr hun=hu ind=id isl=is ita=it jpn=ja kor=ko lit=lt nld=nl nno=nn nob=nb pol=pl por=pt
    ron=ro rus=ru slk=sk slv=sl spa=es swe=sv tha=th tur=tr zho=zh zsm=ms""".split()  # noqa: SIM905
)
ENGLISH = "en"


def language_tag(code: str) -> str:
    first, mark, rest = code.strip().lower().replace("_", "-").partition("-")
    return _SHORTEST.get(first, first) + mark + rest
