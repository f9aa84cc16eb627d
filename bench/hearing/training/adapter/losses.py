"""What the adapted encoder is asked for: the right phones from the head, and words from the decoder."""

import re
from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from bench.hearing.training.adapter.networks import Decoder
from voice.asr.moonshine.tokens import END, START, Tokens
from voice.asr.search.phones import MEMBERS
from voice.asr.search.units import text_units


def phone_loss(posteriors: Tensor, texts: Sequence[str]) -> Tensor:
    units = [torch.tensor(text_units(text)) for text in texts]
    of_units = (posteriors.exp() @ torch.from_numpy(MEMBERS) + 1e-12).log()
    lengths = [posteriors.shape[1]] * len(texts), list(map(len, units))
    loss = functional.ctc_loss(
        of_units.transpose(0, 1), torch.cat(units), *lengths, reduction="sum", zero_infinity=True
    )
    # PyTorch's slope has each unit's chance added to it, which is right only if they sum to one.
    surplus = (of_units.exp().detach() * of_units).sum()
    return loss - surplus + surplus.detach()


def word_loss(decoder: Decoder, tokens: Tokens, states: Tensor, texts: Sequence[str]) -> Tensor:
    """Capitals do not count, and a text with no last mark may end with any."""
    rows, answers = [], []
    for text in texts:
        written = tokens.encode(" " + re.sub(r"^.|\bi\b", lambda letter: letter[0].upper(), text))
        rows.append(torch.tensor([START, *written]))
        answers += [_in_either_case(tokens, token) for token in written]
        answers.append([END] if written[-1] in tokens.full_stops else [END, *tokens.full_stops])
    padded = pad_sequence(rows, batch_first=True)
    right = pad_sequence(list(map(torch.tensor, answers)), batch_first=True)
    chances = decoder(states, padded, padded > 0).gather(1, right)
    return -chances.masked_fill(right == 0, -torch.inf).logsumexp(1).sum()


def _in_either_case(tokens: Tokens, token: int) -> list[int]:
    piece = tokens.pieces[token]
    others = (tokens.encode(piece.lower()), tokens.encode(piece.title()))
    return sorted({token, *(other[0] for other in others if len(other) == 1)})


def state_loss(states: Tensor, ideals: Tensor) -> Tensor:
    """It keeps what the encoder knows of real voices, of which there are few to learn from."""
    return (states - ideals).square().mean(-1).sum() / ideals.var()
