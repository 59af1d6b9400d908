"""Ask two language models about 1,000 sentences of film reviews, and write `data/reviews.csv.gz`.

pip install torch transformers
python tools/score_reviews.py PATH_OF_hutto_ICWSM_2014.tar.gz

The archive is in `additional_resources/` of github.com/cjhutto/vaderSentiment.
"""

import argparse
import csv
import json
import tarfile
from pathlib import Path

import numpy as np
import pandas as pd
import torch
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

DATA = Path(__file__).parent.parent / "data"
SENTENCES, BATCH = 1000, 25

YES_OR_NO = {
    "plain": "Review: {text}\nIs this review positive? Answer yes or no.",
    "expert": "You are an expert film critic.\nReview: {text}\nIs this review positive? Answer yes or no.",
    "liked": "Review: {text}\nDid the critic like the film? Answer yes or no.",
}
STARS = "Review: {text}\nRate the film from 1 to 5 stars."
CONFIDENCE = (
    "Review: {text}\nIs this review positive? Your answer: {answer}\n"
    "How confident are you in your answer? Give a number from 50 to 100."
)


class Model:
    def __init__(self, name: str) -> None:
        self.tokenizer = AutoTokenizer.from_pretrained(name)
        self.network = AutoModelForSeq2SeqLM.from_pretrained(name).eval()

    def ask(self, prompt: str, reviews: pd.DataFrame, replies: list[str]) -> np.ndarray:
        """The probability of each reply as the first token, among those replies alone."""
        tokens = []
        for reply in replies:
            (token,) = self.tokenizer.encode(reply, add_special_tokens=False)
            tokens.append(token)
        prompts = [prompt.format(**review) for review in reviews.to_dict("records")]
        # Prompts of like length share a batch, so that little of it is padding.
        order = np.argsort([len(ids) for ids in self.tokenizer(prompts).input_ids], kind="stable")
        chances, unforced = np.empty((len(prompts), len(replies))), 0
        for rows in np.split(order, range(BATCH, len(order), BATCH)):
            logits = self._first_logits([prompts[row] for row in rows])
            chances[rows] = logits[:, tokens].softmax(dim=1).numpy()
            unforced += np.isin(logits.argmax(dim=1).numpy(), tokens).sum()
        print(f"{unforced} would begin with one of {replies} unforced: {prompt!r}", flush=True)
        return chances

    @torch.inference_mode()
    def _first_logits(self, prompts: list[str]) -> torch.Tensor:
        batch = self.tokenizer(prompts, padding=True, return_tensors="pt")
        start = torch.full((len(prompts), 1), self.network.config.decoder_start_token_id)
        return self.network(**batch, decoder_input_ids=start).logits[:, 0]


def rated_sentences(archive: Path) -> pd.DataFrame:
    """A random draw of short sentences, labelled by their first rating and by the other ratings."""
    with tarfile.open(archive) as files:

        def read(name: str, columns: list[str]) -> pd.DataFrame:
            file = files.extractfile(f"hutto_ICWSM_2014/movieReviewSnippets_{name}.txt")
            return pd.read_csv(file, sep="\t", names=columns, quoting=csv.QUOTE_NONE)

        texts = read("GroundTruth", ["id", "mean", "text"])
        rated = texts.merge(read("anonDataRatings", ["id", "mean", "sd", "ratings"]), on="id")
    short = rated[rated["text"].str.split().str.len().between(5, 15)].drop_duplicates("text")
    drawn = short.sample(SENTENCES, random_state=0)
    ratings = drawn["ratings"].map(json.loads)
    return drawn[["id", "text"]].assign(
        is_positive=[int(sum(given[1:]) > 0) for given in ratings],
        one_person=[int(given[0] > 0) for given in ratings],
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("archive", type=Path)
    reviews = rated_sentences(parser.parse_args().archive)
    torch.set_num_threads(1)

    small = Model("google/flan-t5-small")
    for name, prompt in YES_OR_NO.items():
        reviews[name] = small.ask(prompt, reviews, ["no", "yes"])[:, 1]
    reviews["answer"] = np.where(reviews["plain"] >= 0.5, "yes", "no")
    reviews["stars"] = 1 + small.ask(STARS, reviews, list("12345")).argmax(axis=1)
    percents = np.arange(50, 101, 10)
    chosen = small.ask(CONFIDENCE, reviews, [str(percent) for percent in percents]).argmax(axis=1)
    reviews["stated"] = percents[chosen] / 100

    judge = Model("google/flan-t5-base")
    reviews["judge"] = judge.ask(YES_OR_NO["plain"], reviews, ["no", "yes"]).argmax(axis=1)
    reviews.round(6).to_csv(
        DATA / "reviews.csv.gz", index=False, compression={"method": "gzip", "mtime": 0}
    )


if __name__ == "__main__":
    main()
