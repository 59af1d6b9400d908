"""Train the convolutional network of lesson 07 and save what the lessons need of it.

    python tools/train_fashion.py [FOLDER_OF_IDX_FILES]

Needs the `train` extra. The default folder is where Debian's `dataset-fashion-mnist` puts the files.
"""

import argparse
import gzip
from pathlib import Path

import numpy as np
import torch
from sklearn.model_selection import train_test_split
from torch import nn

OUTPUT = Path(__file__).parent.parent / "data" / "fashion.npz"
EPOCHS, BATCH_SIZE, SEED = 15, 256, 99


def read_idx(folder: Path, part: str) -> tuple[np.ndarray, np.ndarray]:
    images = gzip.decompress((folder / f"{part}-images-idx3-ubyte.gz").read_bytes())
    labels = gzip.decompress((folder / f"{part}-labels-idx1-ubyte.gz").read_bytes())
    return (
        np.frombuffer(images, np.uint8, offset=16).reshape(-1, 28, 28),
        np.frombuffer(labels, np.uint8, offset=8),
    )


def as_tensors(images: np.ndarray, labels: np.ndarray) -> tuple[torch.Tensor, torch.Tensor]:
    return torch.tensor(images[:, None] / 255, dtype=torch.float32), torch.tensor(labels).long()


def build_network() -> nn.Module:
    """The softmax is left to the loss here, and to `rocteach.datasets` for the saved logits."""
    return nn.Sequential(
        nn.Conv2d(1, 32, 3),
        nn.ReLU(),
        nn.Conv2d(32, 64, 3),
        nn.ReLU(),
        nn.MaxPool2d(2),
        nn.Dropout(0.25),
        nn.Flatten(),
        nn.Linear(64 * 12 * 12, 128),
        nn.ReLU(),
        nn.Dropout(0.5),
        nn.Linear(128, 10),
    )


@torch.no_grad()
def logits_of(network: nn.Module, images: torch.Tensor) -> torch.Tensor:
    network.eval()
    return torch.cat([network(batch) for batch in images.split(BATCH_SIZE)])


def loss_and_accuracy(logits: torch.Tensor, labels: torch.Tensor) -> tuple[float, float]:
    loss = nn.functional.cross_entropy(logits, labels)
    return loss.item(), (logits.argmax(1) == labels).float().mean().item()


def train_one_epoch(
    network: nn.Module, optimizer: torch.optim.Optimizer, x: torch.Tensor, y: torch.Tensor
) -> tuple[float, float]:
    """Loss and accuracy over the epoch's batches, with dropout on, as Keras reports them."""
    network.train()
    order = torch.randperm(len(x))
    seen = []
    for rows in order.split(BATCH_SIZE):
        optimizer.zero_grad()
        logits = network(x[rows])
        nn.functional.cross_entropy(logits, y[rows]).backward()
        optimizer.step()
        seen.append(logits.detach())
    return loss_and_accuracy(torch.cat(seen), y[order])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default="/usr/share/datasets/fashion-mnist")
    folder = parser.parse_args().folder
    torch.manual_seed(SEED)
    fit_images, val_images, fit_labels, val_labels = train_test_split(
        *read_idx(folder, "train"), test_size=0.2, random_state=SEED
    )
    x_fit, y_fit = as_tensors(fit_images, fit_labels)
    x_val, y_val = as_tensors(val_images, val_labels)
    network = build_network()
    optimizer = torch.optim.Adam(network.parameters())
    history = []
    for epoch in range(1, EPOCHS + 1):
        fit = train_one_epoch(network, optimizer, x_fit, y_fit)
        history.append([*fit, *loss_and_accuracy(logits_of(network, x_val), y_val)])
        print(epoch, np.round(history[-1], 4), flush=True)

    images, labels = read_idx(folder, "t10k")
    x_test, y_test = as_tensors(images, labels)
    logits = logits_of(network, x_test)
    print("test loss and accuracy", loss_and_accuracy(logits, y_test))
    loss, accuracy, val_loss, val_accuracy = np.array(history).T
    np.savez_compressed(
        OUTPUT,
        images=images,
        labels=labels,
        logits=logits.numpy(),
        loss=loss,
        accuracy=accuracy,
        val_loss=val_loss,
        val_accuracy=val_accuracy,
    )


if __name__ == "__main__":
    main()
