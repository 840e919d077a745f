from bigfoot.display.html import tag


def test_an_aria_attribute_spells_out_true_and_false():
    assert tag("b", aria_pressed=True) == '<b aria-pressed="true"></b>'
    assert tag("b", aria_pressed=False) == '<b aria-pressed="false"></b>'
    assert tag("b", aria_pressed=None, aria_valuenow=0) == '<b aria-valuenow="0"></b>'


def test_any_other_attribute_stands_alone_if_true_and_is_left_out_if_false():
    assert tag("input", disabled=True, checked=False, value=0) == '<input disabled value="0">'
