package dev.tipoff.cli.files;

/** Whether 01/02/2026 starts with the day or with the month. */
public enum DateOrder {
    DMY,
    MDY
}
