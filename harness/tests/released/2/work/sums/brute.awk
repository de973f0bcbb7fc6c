NR == 2 { for (i = NF; i >= 1; i--) for (j = 0; j < $i; j++) sum++; print sum }
