"""Fine-tune the context model: python -m training.context_model FOLDER

It needs PyTorch, onnx, safetensors and tokenizers, and takes half an hour on one core. Two models
each learn half of the subjects, so that the ranker can learn the blend from scores of unseen text.
The shipped model starts from their mean and learns all. Finished steps are kept in the folder.
"""

import json
import shutil
import sys
from collections import Counter
from dataclasses import asdict
from pathlib import Path

import numpy as np
import torch
import wordfreq
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

from termlab.arrays import column
from termlab.candidates import count_candidates
from termlab.files import RESOURCES
from termlab.ranker.context import import_onnxruntime
from termlab.ranker.passages import END, MASK, PADDING, SPACE, Passages, Vocabulary, make_batches
from training.labelled import Subject, subjects

BASE = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
LAYERS, WIDTH, HEADS, UNITS = 6, 384, 12, 128
OUTPUTS = ("SCO", "N", "I", "S")  # term, name, identifier, specific term
INPUTS = ("embedded", "mask", "first", "last", "words")
MEANING_DIMENSIONS = 64
PIECES = 80_000
LANGUAGES = dict.fromkeys(("en", "de", "fr", "nl"), 120_000)  # how many of their words to serve
LANGUAGES |= dict.fromkeys(("es", "it", "pt", "pl"), 60_000)
LANGUAGES |= dict.fromkeys(("bg", "ca", "cs", "da", "el", "fi", "hu", "lt", "lv", "mk"), 12_000)
LANGUAGES |= dict.fromkeys(("nb", "ro", "ru", "sh", "sk", "sl", "sv", "uk"), 12_000)
LEARNING_RATE, BATCH_PIECES, MASKED = 1.6e-4, 250, 0.06
BATCHES_PER_STEP = 6


def build_vocabulary() -> Vocabulary:
    """Keep the pieces that European languages use most, and round their embeddings."""
    from tokenizers import Tokenizer, models

    pieces = json.loads(Path(hf_hub_download(BASE, "tokenizer.json")).read_text())["model"]["vocab"]
    tokenizer = Tokenizer(models.Unigram(list(map(tuple, pieces)), unk_id=3)).compile()
    uses: Counter[int] = Counter()
    for lang, size in LANGUAGES.items():
        words = wordfreq.top_n_list(lang, size)
        capitalised = words if lang == "de" else words[: size // 5]
        forms = [*words, *map(str.title, capitalised), *map(str.upper, words[: size // 50])]
        for word in tokenizer.encode_batch([SPACE + form for form in forms]):
            uses.update(word.ids)
    for index, (piece, _) in enumerate(pieces):
        is_common_sign = index < 100_000 and not any(map(str.isalpha, piece))
        is_letter = len(piece) == 1 and (index < 200_000 or ord(piece) < 0x2400)
        uses[index] += 1000 * (is_common_sign or is_letter) + 1 - index / len(pieces)
    special = [0, 1, 2, 3, len(pieces) - 1]
    kept = special + sorted({index for index, _ in uses.most_common(PIECES)} - set(special))
    vectors = base_weights()["embeddings.word_embeddings.weight"].numpy()[kept]
    centre = vectors.mean(axis=0)
    steps = 0.335 * (vectors - centre).std(axis=1)  # the best for 16 levels of a normal variable
    levels = np.rint((vectors - centre) / steps[:, None] + 7.5).clip(0, 15).astype(np.uint8)
    return Vocabulary(
        np.frombuffer(" ".join(pieces[index][0] for index in kept).encode(), np.uint8),
        np.array([pieces[index][1] for index in kept], np.float32),
        levels[:, : WIDTH // 2] << 4 | levels[:, WIDTH // 2 :],
        steps,
        centre,
    )


def base_weights() -> dict[str, Tensor]:
    return load_file(hf_hub_download(BASE, "model.safetensors"))


class Layer(nn.Module):
    """A BERT layer. It takes the pieces of several batches in one row, which is faster."""

    def __init__(self, weights: dict[str, Tensor], prefix: str) -> None:
        super().__init__()

        def load(module: nn.Module, *names: str) -> nn.Module:
            parts = {
                kind: torch.cat([weights[f"{prefix}{name}.{kind}"] for name in names])
                for kind in ("weight", "bias")
            }
            module.load_state_dict(parts)
            return module

        attention = (f"attention.self.{name}" for name in ("query", "key", "value"))
        self.attend = load(nn.Linear(WIDTH, 3 * WIDTH), *attention)
        self.mix = load(nn.Linear(WIDTH, WIDTH), "attention.output.dense")
        self.mix_norm = load(nn.LayerNorm(WIDTH, 1e-12), "attention.output.LayerNorm")
        self.up = load(nn.Linear(WIDTH, 4 * WIDTH), "intermediate.dense")
        self.down = load(nn.Linear(4 * WIDTH, WIDTH), "output.dense")
        self.down_norm = load(nn.LayerNorm(WIDTH, 1e-12), "output.LayerNorm")

    def forward(self, x: Tensor, masks: list[Tensor]) -> Tensor:
        attended, parts = [], self.attend(x)
        parts = parts.split([mask.numel() for mask in masks]) if len(masks) > 1 else [parts]
        for part, mask in zip(parts, masks, strict=True):
            query, key, value = part.view(*mask.shape, 3, HEADS, WIDTH // HEADS).permute(
                2, 0, 3, 1, 4
            )
            scores = (query @ key.transpose(2, 3)) * (WIDTH // HEADS) ** -0.5 + mask[:, None, None]
            attended.append((scores.softmax(-1) @ value).transpose(1, 2).reshape(-1, WIDTH))
        x = self.mix_norm(x + self.mix(torch.cat(attended)))
        return self.down_norm(x + self.down(functional.gelu(self.up(x))))


class Scorer(nn.Module):
    """The base model's first layers, and a head that reads a mention's first, last and mean."""

    def __init__(self) -> None:
        super().__init__()
        weights = base_weights()
        positions = weights["embeddings.position_embeddings.weight"]
        self.positions = positions + weights["embeddings.token_type_embeddings.weight"][0]
        self.norm = nn.LayerNorm(WIDTH, 1e-12)
        self.norm.load_state_dict(
            {kind: weights[f"embeddings.LayerNorm.{kind}"] for kind in ("weight", "bias")}
        )
        self.layers = nn.ModuleList(Layer(weights, f"encoder.layer.{n}.") for n in range(LAYERS))
        self.project = nn.Linear(WIDTH, 3 * UNITS)
        self.lengths = nn.Parameter(torch.zeros(7, UNITS))
        self.output = nn.Linear(UNITS, len(OUTPUTS))
        self.centre, self.axes = torch.zeros(WIDTH), torch.eye(WIDTH)
        self.output.bias.data = torch.tensor([-2.0, -4, -5, -3])

    def forward(self, batches: list[dict[str, Tensor]]) -> tuple[Tensor, Tensor]:
        """Return each mention's log-odds, and the mean of its pieces' last states."""
        rows = [one["embedded"] + self.positions[: one["mask"].shape[1]] for one in batches]
        x, masks = self.norm(torch.cat([row.flatten(0, 1) for row in rows])), []
        first, last, before = [], [], 0
        for one in batches:
            masks.append(one["mask"])
            first.append(one["first"] + before)
            last.append(one["last"] + before)
            before += one["mask"].numel()
        for layer in self.layers:
            x = layer(x, masks)
        first, last = torch.cat(first), torch.cat(last)

        def mean(values: Tensor) -> Tensor:
            sums = values.cumsum(0)  # no mention starts at the first piece, which is START
            return (sums[last] - sums[first - 1]) / (last + 1 - first)[:, None]

        opening, closing, inner = self.project(x).float().split(UNITS, dim=1)
        length = self.lengths[torch.cat([one["words"] for one in batches])]
        log_odds = self.output((opening[first] + closing[last] + mean(inner) + length).relu())
        return log_odds, log_odds if self.training else mean((x - self.centre) @ self.axes)


class Exported(nn.Module):
    """The scorer for one batch, with the inputs and the output that termlab expects."""

    def __init__(self, scorer: Scorer) -> None:
        super().__init__()
        self.scorer = scorer

    def forward(self, *inputs: Tensor) -> Tensor:
        return torch.cat(self.scorer([dict(zip(INPUTS, inputs, strict=True))]), dim=1)


def labelled_batches(subject: Subject, vocabulary: Vocabulary) -> list[dict[str, Tensor]]:
    """Label each mention as its term. The mentions of a frequent term weigh less."""
    counts = count_candidates(subject.corpus).wide
    labels = np.zeros((len(counts) + 1, len(OUTPUTS)), np.float32)
    for output, letters in enumerate(OUTPUTS):
        listed = [term for letter in letters for term in subject.terms.get(letter, [])]
        labels[counts.find(listed), output] = 1
    known = column(lambda letters: letters != "I" or "I" in subject.terms, OUTPUTS)
    weights = counts.frequency[:, None] ** -0.5 * known * [1, 0.5, 0.5, 0.3]
    passages = Passages.of(counts.tokens)
    return [
        {
            "ids": torch.tensor(batch.ids),
            "mask": torch.tensor(batch.ids == PADDING) * -1e4,
            "first": torch.tensor(batch.first),
            "last": torch.tensor(batch.last),
            "words": torch.tensor(counts.mentions.length[batch.mention], dtype=torch.long),
            "labels": torch.tensor(labels[counts.term[batch.mention]]),
            "weights": torch.tensor(weights[counts.term[batch.mention]], dtype=torch.float32),
        }
        for batch in make_batches(counts, passages.start, passages.length, vocabulary, BATCH_PIECES)
    ]


def fit(scorer: Scorer, batches: list[dict], vocabulary: Vocabulary, epochs: int) -> Scorer:
    """Train with some pieces masked, so that the model must also read their context."""
    random = np.random.default_rng(len(batches))
    order = np.concatenate([random.permutation(len(batches)) for _ in range(epochs)])
    steps = np.array_split(order, len(order) // BATCHES_PER_STEP)
    head = [*scorer.project.parameters(), scorer.lengths, *scorer.output.parameters()]
    body = [*scorer.norm.parameters(), *scorer.layers.parameters()]
    groups = [{"params": body, "lr": LEARNING_RATE}, {"params": head, "lr": 6 * LEARNING_RATE}]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / 50, 1 - step / len(steps))
    )
    losses = []
    for step in steps:
        some = []
        for batch in (batches[index] for index in step):
            ids = batch["ids"].numpy()
            ids = np.where((random.random(ids.shape) < MASKED) & (ids > END), MASK, ids)
            some.append({**batch, "embedded": torch.tensor(vocabulary.embed(ids))})
        with torch.autocast("cpu", torch.bfloat16):
            log_odds = scorer(some)[0].float()
        labels, weights = (torch.cat([one[key] for one in some]) for key in ("labels", "weights"))
        loss = functional.binary_cross_entropy_with_logits(log_odds, labels, weights)
        optimiser.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(scorer.parameters(), 0.2)
        optimiser.step()
        schedule.step()
        losses.append(loss.item())
        if len(losses) % 100 == 0:
            print(f"step {len(losses)} of {len(steps)}: {np.mean(losses[-100:]):.4f}", flush=True)
    return scorer


@torch.no_grad()
def export(scorer: Scorer, batches: list[dict], vocabulary: Vocabulary, path: Path) -> None:
    """Reduce the states to their principal components, and write the model with 8-bit weights."""
    import_onnxruntime()
    from onnxruntime.quantization import quantize_dynamic

    some = [
        {**one, "embedded": torch.tensor(vocabulary.embed(one["ids"].numpy()))}
        for one in batches[:: len(batches) // 100]
    ]
    states = scorer.eval()(some)[1]
    variances, axes = torch.linalg.eigh(states.T.cov())
    scorer.centre = states.mean(dim=0)
    scorer.axes = (axes / variances.abs() ** 0.25)[:, -MEANING_DIMENSIONS:].contiguous()
    sizes = [{0: "passages", 1: "pieces"}] * 2 + [{0: "mentions"}] * 3
    torch.onnx.export(
        Exported(scorer).eval(),
        tuple(some[0][name] for name in INPUTS),
        path,
        input_names=list(INPUTS),
        dynamic_axes=dict(zip(INPUTS, sizes, strict=True)),
        opset_version=17,
        dynamo=False,
    )
    # Seven bits, since processors without VNNI overflow on eight.
    quantize_dynamic(path, path, ["MatMul"], per_channel=True, reduce_range=True)


def main(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    vocabulary = build_vocabulary()
    np.savez(folder / "vocabulary.npz", **asdict(vocabulary))
    folds: list[list[dict]] = [[], []]
    for subject in subjects():
        folds[subject.fold] += labelled_batches(subject, vocabulary)

    def trained(name: str, batches: list[dict], epochs: int, starts: list[dict]) -> dict:
        torch.manual_seed(0)
        scorer, path = Scorer(), folder / f"{name}.pt"
        if starts:
            scorer.load_state_dict(
                {key: (starts[0][key] + starts[1][key]) / 2 for key in starts[0]}
            )
        if not path.exists():
            torch.save(fit(scorer, batches, vocabulary, epochs).state_dict(), path)
        scorer.load_state_dict(torch.load(path))
        export(scorer, folds[0] + folds[1], vocabulary, path.with_suffix(".onnx"))
        return scorer.state_dict()

    halves = [trained(f"without-{fold}", folds[1 - fold], 2, []) for fold in (0, 1)]
    trained("all", folds[0] + folds[1], 1, halves)
    shutil.copy(folder / "all.onnx", RESOURCES / "context.onnx")
    shutil.copy(folder / "vocabulary.npz", RESOURCES / "context-vocabulary.npz")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
