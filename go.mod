module lifelab

go 1.26
