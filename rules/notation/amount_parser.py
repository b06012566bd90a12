"""Reads the names, amounts, spans and tests within a rule."""

from dataclasses import replace
from typing import get_args

from rules.dice import formula
from rules.notation.amounts import ONE, OPERATORS, Amount, Comparison, Presence, Span, Term, Test
from rules.notation.names import ARTICLES, KEYWORDS
from rules.notation.tokens import Token, Tokens
from rules.time import Unit
from rules.values import MAX_NAME, MAX_POINTS, is_visible

SPELLINGS: dict[str, Unit] = {unit: unit for unit in get_args(Unit)} | {"min": "minute", "hr": "hour"}
UNITS = {word + ending: unit for word, unit in SPELLINGS.items() for ending in ("", "s")}
AN_AMOUNT = "Give a number, dice or a name, such as 2, 1d6 + 1 or max hp / 2."
A_SPAN = "Give a time in rounds, minutes, hours, days, weeks or months, such as 1d6 hours."


class AmountParser(Tokens):
    def words(self, advice: str, in_span: bool = False) -> str:
        """Reads a name as it is written. In a span, the name ends before the unit."""
        first, parts = self.next, []
        while self._continues_name(self.next) and not (in_span and self._is_at_unit()):
            parts.append(self.pop().text)
        return self.checked_name(" ".join(parts), first, advice)

    def checked_name(self, words: str, first: Token, advice: str) -> str:
        """Returns the words with single spaces, or fails if they cannot be a name."""
        name = " ".join(words.split())
        if max(len(name), len(name.lower())) > MAX_NAME:
            self.fail(f"A name has at most {MAX_NAME} characters.", first)
        if not is_visible(name):
            self.fail(advice, first)
        return name

    def name(self, advice: str, in_span: bool = False) -> str:
        """Reads a name, in lower case."""
        return self.words(advice, in_span).lower()

    @staticmethod
    def _continues_name(token: Token) -> bool:
        return token.kind in ("word", "quoted", "number", "dice") and token.key not in KEYWORDS

    def _is_at_unit(self) -> bool:
        """Returns whether the next word is a span's unit, and not part of a name such as "days ill"."""
        following = self.peek(1)
        is_last = not self._continues_name(following) and following.key not in ("+", "-", "*", "/")
        return self.next.key in UNITS and is_last

    def number(self, lowest: int, advice: str) -> int:
        """Reads a whole number of at least `lowest`. If no number comes next, fails with the advice."""
        if self.next.kind != "number":
            self.fail(advice)
        if not lowest <= int(self.next.text) <= MAX_POINTS:
            self.fail(f"Give a number from {lowest} to {MAX_POINTS:,}.")
        return int(self.pop().text)

    def count(self) -> Amount | None:
        """Reads a number, dice or an amount in brackets, if one comes next."""
        if self.take("("):
            amount = self.amount()
            self.expect(")", "Close the bracket, as in: add (1 + wounded) dying")
            return amount
        return (
            self._checked_amount(self.next, [self._bare_term()])
            if self.next.kind in ("number", "dice")
            else None
        )

    def amount(self, in_span: bool = False) -> Amount:
        """Reads a sum of terms, such as "1d6 + max hp / 2"."""
        first, terms = self.next, [self._term(-1 if self.take("-") else 1, in_span)]
        while self.next.key in ("+", "-"):
            terms.append(self._term(1 if self.pop().key == "+" else -1, in_span))
        return self._checked_amount(first, terms)

    def _checked_amount(self, first: Token, terms: list[Term]) -> Amount:
        """Returns the amount of those terms, or fails if its dice cannot be rolled."""
        amount = Amount(tuple(terms))
        try:
            if amount.dice:
                formula.parse(amount.dice)
        except formula.BadFormula as error:
            self.fail(str(error), first)
        return amount

    def _bare_term(self, in_span: bool = False) -> Term:
        """Reads a number, dice or a name."""
        if self.next.kind == "number":
            return Term(self.number(0, AN_AMOUNT))
        if self.next.kind == "dice":
            return Term(dice=self.pop().key)
        return Term(name=self.name(AN_AMOUNT, in_span))

    def _term(self, sign: int, in_span: bool) -> Term:
        """Reads a number, dice or a name, with any multiplier or divisor after it."""
        term = self._bare_term(in_span)
        if self.take("*"):
            term = self._product(term, in_span)
        elif self.take("/"):
            term = replace(term, divisor=self.number(1, "Divide by a number, as in: max hp / 2"))
        return replace(term, sign=sign)

    def _product(self, left: Term, in_span: bool) -> Term:
        """Reads what the term is multiplied by, and returns their product."""
        first, right = self.next, self._bare_term(in_span)
        if not (right.dice or right.name):
            return replace(left, times=right.number)
        if not (left.dice or left.name):
            return replace(right, times=left.number)
        if left.dice or right.dice:
            self.fail("Multiply dice by a number, as in: 1d6 * 10", first)
        return replace(left, factor=right.name)

    def span(self) -> Span:
        """Reads a length of time, such as "1d6 hours" or "a day"."""
        if self.next.key in ARTICLES and self.peek(1).key in UNITS:
            self.pop()
        first, amount = self.next, ONE
        if not self._is_at_unit():
            if not (self._continues_name(first) or first.key == "-"):
                self.fail(A_SPAN)
            amount = self.amount(in_span=True)
        if self.next.key not in UNITS:
            self.fail(A_SPAN, first)
        return Span(amount, UNITS[self.pop().key])

    def test(self) -> Test:
        """Reads a test, which has no dice."""
        if self.take("not"):
            return Presence(self.name("Say what is not so, as in: if not foe"), negated=True)
        first, left = self.next, self.amount()
        if self.next.key not in OPERATORS and left.terms == (Term(name=left.terms[0].name or "?"),):
            return Presence(left.terms[0].name)
        comparison = self.comparison(left)
        if comparison.left.dice or comparison.right.dice:
            self.fail("A test has no dice. Roll them in a check: check Luck (1d6 >= 4); fail: die", first)
        return comparison

    def comparison(self, left: Amount) -> Comparison:
        """Reads the rest of a comparison whose left side has been read."""
        if self.next.key not in OPERATORS:
            self.fail("Compare it using =, !=, <, <=, > or >=, as in: hp <= 0")
        return Comparison(left, self.pop().key, self.amount())
