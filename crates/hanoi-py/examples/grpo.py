"""One step of TRL's GRPO trainer on the processor: `pip install trl`, then `python grpo.py`.

A model this small seldom writes a tagged answer, so expect rewards of 0 until you name a larger.
"""

import sys
import tempfile

from datasets import Dataset
from trl import GRPOConfig, GRPOTrainer

import hanoi


def main(model: str = "distilbert/distilgpt2") -> None:
    with tempfile.TemporaryDirectory() as folder:
        settings = GRPOConfig(
            output_dir=folder,
            max_steps=1,
            num_generations=2,
            per_device_train_batch_size=4,
            max_completion_length=32,
            logging_steps=1,
            save_strategy="no",
            report_to="none",
            use_cpu=True,
            bf16=False,
        )
        tasks = Dataset.from_list(hanoi.tasks("2-3", count=4, seed=1, split="train"))
        GRPOTrainer(model, reward_funcs=hanoi.reward, args=settings, train_dataset=tasks).train()


if __name__ == "__main__":
    main(*sys.argv[1:])
