"""The words that leave a number as it is. A new answer with any other word beside it is unclear."""

import re

_ENGLISH = """a an the i im my we you he she it its they them his her their there that this these
    s m is are was be am has have had do does did get got make makes come comes give gives equal
    should would will must could can may might think guess believe reckon say know sure found
    so then thus hence therefore well ok okay yes um hmm idk lol please thanks maybe perhaps
    probably definitely just only still also now here close precisely actually simply
    of to in on at for as by with per each every all both when if d ve ll
    answer ans final result solution value number count total altogether overall sum
    chance probability prob likelihood likely equally risk expected expect expectation mean average
    variance deviation standard sd var ev median mode range frequency share proportion rate
    required correct conditional prior posterior theoretical experimental relative combined
    counted calculated worked out fit fits ordered unordered favourable favorable valid
    rounded simplified simplest form lowest fraction decimal percentage exact estimate
    possible different distinct unique more left remain remaining replacement without long
    win wins winning won gain profit earn earns cost pay pays net
    red blue green yellow black white empty bigfoot
    time way hand nest card outcome game turn round roll try point head tail
    people person children child men women dice die sheep fish mice feet teeth
    second sec minute hour day week month year dollar euro pound yuan rmb usd gbp eur
    kg mg cm km mm ml hr mi ft lb oz pt yr mo ms"""
_CHINESE = (
    "答案|结果|結果|所求|[概几机機][率会會]|可能性?|期望值?|平均[值数]?|均值|方差|标准差|数学|个数|总数"
    "|正确|[共总合]计|符合条件|满足条件|觉得|认为|应该|應該|因此|于是|接近|大?約|算出来?|[一总總]共|可以|[组构排]成|得到|也许|最[终后]|谢谢"
    "|[我你他答解故则也就还剩共有是为為得算赢赚应占的了吧啊呀呢哦嗯]"
)
_MEASURES = (
    "[种種个個人次只张張名天条條局位件组組场場轮步颗枚本副手元块点分秒米克岁年周份对套项支辆棵]"
    "|小时|[厘毫]米"
)
# What is counted can be any noun, and it may be described: "marbles in the bag", "个红球".
_NO_THINGS = "odd|ten|two|twentie|lac|top|score|grand|radian|quadruple|millone"
_PLURAL = rf"(?!(?:{_NO_THINGS})s\b)[a-z]{{2,}}(?<![su])(?<!ward)s\b"
_COUNTED = (
    rf"^ ?(?:{_MEASURES}).*|\b(?!times \w)(?:{_PLURAL}|chance|probability)"
    r"(?: (?:of|that|to|for|in|which|with|per)\b.*)?"
)
# Each of these words is harmless, but not in this place.
_BEFORE = r"\b(?:fraction of|share of|sum of|without) ?$"
_AFTER_A_CHANCE = r"^ ?(?:more|times|of (?:that|this|it))$|幂"
_IN_A_LABEL = r"(?:倍|squared|cubed|[倒反对余补]数)(?:概率|期望)? ?$"
_KNOWN = frozenset(_ENGLISH.split())


def around(before: str, after: str, kind: str) -> bool:
    """Whether the words on both sides of a number are harmless."""
    if re.search(_BEFORE, before) or (kind == "probability" and re.search(_AFTER_A_CHANCE, after)):
        return False
    after = re.sub(_COUNTED + r"|^ ?min\b" * (kind == "number"), " ", after)
    before = re.sub(".*的(?=概率)", "", before)
    return _known(f"{before} {after}")


def as_label(label: str) -> bool:
    """Whether it names the answer: "the chance of …" does, and "the square of …" does not."""
    head = re.split(r"\b(?:of|that|for|to|when|if)\b", label)[0].rpartition("的")[2]
    names = rf"(?<![a-z])(?:[a-z]{{1,2}}\b|{_PLURAL})|[α-ω]|.*(?:率|期望值?|数(?!学))"
    return _known(re.sub(names, " ", head)) and not re.search(_IN_A_LABEL, label)


def _known(words: str) -> bool:
    return _KNOWN.issuperset(re.findall(r"[^\W\d_]+", re.sub(_CHINESE, " ", words)))
