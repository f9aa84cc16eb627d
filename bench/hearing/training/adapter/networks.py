"""Moonshine's encoder and decoder and the acoustic head, in PyTorch, with the weights of their own files."""

import re
from pathlib import Path

import onnx
import torch
from torch import Tensor
from torch.nn import functional

from bench.hearing.training.adapter.linear import Adapted, Frozen, as_floats
from voice.asr.moonshine.adapter import matrix, weights_of
from voice.asr.moonshine.tensors import tensors_in
from voice.asr.search.labeller import Labeller, layers_of

HEADS = 8
ROTATED_PAIRS = 16
MATRICES_A_LAYER = 6


class Encoder:
    def __init__(self, path: Path) -> None:
        tensors = tensors_in(bytearray(path.read_bytes()))
        first, *others = map(as_floats, weights_of(tensors))
        self._first, self.adapted = Frozen(first), list(map(Adapted, others))
        self._vectors = {
            re.sub(r"onnx::(Mul|Add)_\d+", r"groupnorm.\1", name): torch.tensor(one).flatten()
            for name, one in tensors.items()
            if one.squeeze().ndim == 1
        }

    def __call__(self, sounds: Tensor) -> Tensor:
        vectors, (second, third, *rest) = self._vectors, self.adapted
        hidden = self._first(sounds.unfold(1, 127, 64)).tanh_()
        hidden = functional.layer_norm(hidden, hidden.shape[1:])
        hidden = torch.addcmul(vectors["groupnorm.Add"], hidden, vectors["groupnorm.Mul"])
        hidden = functional.gelu(second(_windows(hidden, 7, 3)) + vectors["conv2.bias"])
        hidden = functional.gelu(third(_windows(hidden, 3, 2)) + vectors["conv3.bias"])
        for layer in range(len(rest) // MATRICES_A_LAYER):
            query, key, value, output, widen, narrow = rest[layer * MATRICES_A_LAYER :][:MATRICES_A_LAYER]
            name = f"layers.{layer}"
            normed = _normed(hidden, vectors[f"{name}.input_layernorm.weight"])
            hidden = hidden + output(_attended(_rotated(query(normed)), _rotated(key(normed)), value(normed)))
            normed = _normed(hidden, vectors[f"{name}.post_attention_layernorm.weight"])
            wide = functional.gelu(widen(normed) + vectors[f"{name}.mlp.fc1.bias"])
            hidden = hidden + narrow(wide) + vectors[f"{name}.mlp.fc2.bias"]
        return _normed(hidden, vectors["layer_norm.weight"])


class Decoder:
    """From the hub's file, whose graph says which matrix is which."""

    def __init__(self, path: Path) -> None:
        tensors = tensors_in(bytearray(path.read_bytes()))
        self._matrices = {
            ".".join(node.name.split("/")[3:-1]): Frozen(
                as_floats(matrix(tensors, node.input[1].removesuffix("_quantized")))
            )
            for node in onnx.helper.get_node_attr_value(onnx.load(path).graph.node[0], "else_branch").node
            if node.op_type == "MatMulInteger" and "layers" in node.name
        }
        self._vectors = {
            name.removeprefix("model.decoder.").removesuffix("_merged_0"): torch.tensor(one)
            for name, one in tensors.items()
            if one.ndim == 1
        }
        self._embeddings = as_floats(matrix(tensors, "model.decoder.embed_tokens.weight_merged_0"))

    def __call__(self, states: Tensor, tokens: Tensor, wanted: Tensor) -> Tensor:
        """The log-probabilities of what follows each token that is wanted."""
        hidden = torch.from_numpy(self._embeddings)[tokens]
        for layer in range(sum(name.endswith("up_proj") for name in self._matrices)):
            hidden = self._layer(f"layers.{layer}", hidden, states)
        normed = _normed(hidden[wanted], self._vectors["norm.weight"])
        return Frozen(self._embeddings.T)(normed).log_softmax(-1)

    def _layer(self, name: str, hidden: Tensor, states: Tensor) -> Tensor:
        def through(part: str, inputs: Tensor) -> Tensor:
            outputs = self._matrices[f"{name}.{part}"](inputs)
            return outputs + self._vectors[f"{name}.{part}.bias"] if part.startswith("mlp") else outputs

        normed = _normed(hidden, self._vectors[f"{name}.input_layernorm.weight"])
        query, key, value = (through(f"self_attn.{part}_proj", normed) for part in "qkv")
        hidden = hidden + through("self_attn.dense", _attended(_rotated(query), _rotated(key), value, True))
        normed = _normed(hidden, self._vectors[f"{name}.post_attention_layernorm.weight"])
        query = through("encoder_attn.q_proj", normed)
        key, value = (through(f"encoder_attn.{part}_proj", states) for part in "kv")
        hidden = hidden + through("encoder_attn.dense", _attended(query, key, value))
        normed = _normed(hidden, self._vectors[f"{name}.final_layernorm.weight"])
        wide, gate = through("mlp.up_proj", normed).chunk(2, -1)
        return hidden + through("mlp.down_proj", wide * functional.silu(gate))


def posteriors(head: Labeller, steps: Tensor) -> Tensor:
    def through(name: str, inputs: Tensor) -> Tensor:
        return Frozen(head.weights[name][:-1])(inputs) + torch.from_numpy(head.weights[name][-1])

    hidden = through("input", steps)
    for name, dilation in layers_of(head.weights):
        padded = functional.pad(hidden.relu(), (0, 0, dilation, dilation))
        neighbours = [padded[:, at * dilation :][:, : steps.shape[1]] for at in range(3)]
        hidden = hidden + through(name, torch.cat(neighbours, -1))
    return through("output", hidden.relu()).log_softmax(-1)


def _windows(hidden: Tensor, size: int, stride: int) -> Tensor:
    width = hidden.shape[-1]
    return hidden.flatten(1).unfold(1, size * width, stride * width)


def _normed(hidden: Tensor, gains: Tensor) -> Tensor:
    return functional.layer_norm(hidden, gains.shape, gains)


def _rotated(vectors: Tensor) -> Tensor:
    """Each head's first pairs are turned by their place in the sequence."""
    pairs = torch.view_as_complex(vectors.unflatten(-1, (HEADS, -1, 2)))
    numbers = torch.arange(pairs.shape[-1])
    rates = 10000 ** (-numbers / ROTATED_PAIRS) * (numbers < ROTATED_PAIRS)
    angles = torch.arange(pairs.shape[1])[:, None, None] * rates
    return torch.view_as_real(pairs * torch.polar(torch.ones(()), angles)).flatten(2)


def _attended(query: Tensor, key: Tensor, value: Tensor, is_causal: bool = False) -> Tensor:
    query, key, value = (one.unflatten(-1, (HEADS, -1)).transpose(1, 2) for one in (query, key, value))
    mixed = functional.scaled_dot_product_attention(query, key, value, is_causal=is_causal)
    return mixed.transpose(1, 2).flatten(2)
