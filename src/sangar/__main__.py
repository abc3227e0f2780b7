from sangar.cli import main

main()
