/** How each publication looks and speaks: its brand, its folder, and an edition for each of its languages. */
package dev.tipoff.delivery.brand;
