module example.org/houserobber

go 1.26.0
