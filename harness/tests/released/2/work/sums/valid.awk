NR == 1 { n = $1 } NR == 2 { exit NF != n }
