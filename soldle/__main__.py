from soldle.cli import main

main()
